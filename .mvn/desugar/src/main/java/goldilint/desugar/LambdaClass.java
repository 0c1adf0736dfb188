package goldilint.desugar;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The class that {@link java.lang.invoke.LambdaMetafactory#metafactory} would make for one lambda or method reference. */
final class LambdaClass {
    private static final String CREATE = "create";
    private static final Type OBJECT = Type.getType(Object.class);

    private final ClassNode type = new ClassNode();
    private final Type self;
    private final InvokeDynamicInsnNode site;
    private final Type implemented;
    private final Type[] captured;

    LambdaClass(String name, InvokeDynamicInsnNode site) {
        this.self = Type.getObjectType(name);
        this.site = site;
        this.implemented = Type.getReturnType(site.desc);
        this.captured = Type.getArgumentTypes(site.desc);
    }

    /** Serializable lambdas and those with bridge methods have another factory, and are left to it. */
    static boolean replaces(InvokeDynamicInsnNode site) {
        return site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                && site.bsm.getName().equals("metafactory");
    }

    /** What takes the place of the call site. As in Java, a lambda that captures nothing has one instance. */
    AbstractInsnNode creation() {
        return captured.length == 0
                ? new FieldInsnNode(Opcodes.GETSTATIC, self.getInternalName(), "INSTANCE", implemented.getDescriptor())
                : new MethodInsnNode(Opcodes.INVOKESTATIC, self.getInternalName(), CREATE, site.desc);
    }

    ClassNode write() {
        type.visit(
                Opcodes.V17,
                Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC,
                self.getInternalName(),
                null,
                OBJECT.getInternalName(),
                new String[] {implemented.getInternalName()});
        Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
        writeConstructor(constructor);
        writeCreation(constructor);
        writeCall();
        return type;
    }

    private void writeConstructor(Method constructor) {
        GeneratorAdapter code = method(Opcodes.ACC_PRIVATE, constructor);
        code.loadThis();
        code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
        for (int at = 0; at < captured.length; at++) {
            type.visitField(
                    Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, "arg" + at, captured[at].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(at);
            code.putField(self, "arg" + at, captured[at]);
        }
        code.returnValue();
    }

    private void writeCreation(Method constructor) {
        boolean shared = captured.length == 0;
        GeneratorAdapter code = method(
                Opcodes.ACC_STATIC, shared ? Method.getMethod("void <clinit>()") : new Method(CREATE, site.desc));
        code.newInstance(self);
        code.dup();
        code.loadArgs();
        code.invokeConstructor(self, constructor);
        if (shared) {
            type.visitField(
                    Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, "INSTANCE", implemented.getDescriptor(), null, null);
            code.putStatic(self, "INSTANCE", implemented);
        }
        code.returnValue();
    }

    private void writeCall() {
        Type erased = (Type) site.bsmArgs[0];
        Handle target = (Handle) site.bsmArgs[1];
        Type[] given = ((Type) site.bsmArgs[2]).getArgumentTypes();
        Type owner = Type.getObjectType(target.getOwner());
        List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
        Type result = Type.getReturnType(target.getDesc());
        GeneratorAdapter code = method(Opcodes.ACC_PUBLIC, new Method(site.name, erased.getDescriptor()));
        int opcode = Opcodes.INVOKESTATIC;
        if (target.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            opcode = Opcodes.INVOKESPECIAL;
            result = owner;
            code.newInstance(owner);
            code.dup();
        } else if (target.getTag() != Opcodes.H_INVOKESTATIC) {
            opcode = target.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
            wanted.add(0, owner);
        }
        for (int at = 0; at < captured.length; at++) {
            code.loadThis();
            code.getField(self, "arg" + at, captured[at]);
        }
        for (int at = 0; at < given.length; at++) {
            code.loadArg(at);
            convert(code, erased.getArgumentTypes()[at], given[at]);
            convert(code, given[at], wanted.get(captured.length + at));
        }
        code.visitMethodInsn(opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
        if (erased.getReturnType().getSort() != Type.VOID) {
            convert(code, result, erased.getReturnType());
        }
        code.returnValue();
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (from.equals(to)) {
            return;
        }
        if (isPrimitive(from) && isPrimitive(to)) {
            code.cast(from, to);
        } else if (isPrimitive(from)) {
            code.valueOf(from);
        } else if (!isPrimitive(to)) {
            code.checkCast(to);
        } else if (from.equals(Type.getType(Character.class))) {
            // The one wrapper that widens to a number without being a Number.
            code.unbox(Type.CHAR_TYPE);
            code.cast(Type.CHAR_TYPE, to);
        } else {
            code.unbox(to);
        }
    }

    static boolean isPrimitive(Type type) {
        return type.getSort() < Type.ARRAY;
    }

    private GeneratorAdapter method(int access, Method method) {
        return new GeneratorAdapter(access, method, null, null, type);
    }
}

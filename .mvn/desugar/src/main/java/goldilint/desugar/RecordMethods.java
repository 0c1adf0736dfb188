package goldilint.desugar;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A record's {@code equals} and {@code hashCode}, with the results that {@link java.lang.runtime.ObjectMethods} gives. */
final class RecordMethods {
    private static final Type OBJECTS = Type.getType(Objects.class);
    private static final int HASH_FACTOR = 31;

    private RecordMethods() {}

    static boolean replaces(InvokeDynamicInsnNode site) {
        return site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods") && !site.name.equals("toString");
    }

    /** Replaces the body of a method that the compiler wrote, which is nothing but this call site. */
    static void write(MethodNode method, InvokeDynamicInsnNode site) {
        Type record = (Type) site.bsmArgs[0];
        List<Handle> fields =
                Arrays.stream(site.bsmArgs).skip(2).map(Handle.class::cast).toList();
        method.instructions.clear();
        method.localVariables = null;
        GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
        if (site.name.equals("hashCode")) {
            writeHashCode(code, record, fields);
        } else {
            writeEquals(code, record, fields);
        }
    }

    private static void writeHashCode(GeneratorAdapter code, Type record, List<Handle> fields) {
        code.push(0);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            code.push(HASH_FACTOR);
            code.visitInsn(Opcodes.IMUL);
            code.loadThis();
            code.getField(record, field.getName(), type);
            if (LambdaClass.isPrimitive(type)) {
                code.invokeStatic(wrapperOf(type), new Method("hashCode", Type.INT_TYPE, new Type[] {type}));
            } else {
                code.invokeStatic(OBJECTS, Method.getMethod("int hashCode(Object)"));
            }
            code.visitInsn(Opcodes.IADD);
        }
        code.returnValue();
    }

    private static void writeEquals(GeneratorAdapter code, Type record, List<Handle> fields) {
        Label differs = new Label();
        code.loadArg(0);
        code.instanceOf(record);
        code.ifZCmp(GeneratorAdapter.EQ, differs);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            code.loadThis();
            code.getField(record, field.getName(), type);
            code.loadArg(0);
            code.checkCast(record);
            code.getField(record, field.getName(), type);
            if (LambdaClass.isPrimitive(type)) {
                code.invokeStatic(wrapperOf(type), new Method("compare", Type.INT_TYPE, new Type[] {type, type}));
                code.ifZCmp(GeneratorAdapter.NE, differs);
            } else {
                code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
                code.ifZCmp(GeneratorAdapter.EQ, differs);
            }
        }
        code.push(true);
        code.returnValue();
        code.mark(differs);
        code.visitFrame(
                Opcodes.F_NEW, 2, new Object[] {record.getInternalName(), "java/lang/Object"}, 0, new Object[0]);
        code.push(false);
        code.returnValue();
    }

    private static Type wrapperOf(Type primitive) {
        return Type.getType(
                switch (primitive.getSort()) {
                    case Type.BOOLEAN -> Boolean.class;
                    case Type.CHAR -> Character.class;
                    case Type.BYTE -> Byte.class;
                    case Type.SHORT -> Short.class;
                    case Type.INT -> Integer.class;
                    case Type.LONG -> Long.class;
                    case Type.FLOAT -> Float.class;
                    default -> Double.class;
                });
    }
}

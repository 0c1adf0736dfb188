package goldilint.desugar;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Rewrites a folder of compiled classes in place. Those that are rewritten already stay as they are. */
public final class Desugar {
    private static final String LAMBDA = "$$Lambda";

    private final Map<String, ClassNode> classes = new TreeMap<>();
    private final Set<ClassNode> changed = new LinkedHashSet<>();

    private Desugar() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        Desugar desugar = new Desugar();
        desugar.read(folder);
        desugar.deleteStaleLambdas(folder);
        desugar.classes.values().forEach(desugar::rewrite);
        for (ClassNode type : desugar.changed) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            Files.write(folder.resolve(type.name + ".class"), writer.toByteArray());
        }
    }

    private void read(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".class")).toList()) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, 0);
                classes.put(type.name, type);
            }
        }
    }

    /** The compiler does not know of a lambda's class, so it leaves it behind when the source changes. */
    private void deleteStaleLambdas(Path folder) throws IOException {
        for (ClassNode type : List.copyOf(classes.values())) {
            if (type.name.contains(LAMBDA) && !isInItsNest(type)) {
                classes.remove(type.name);
                Files.delete(folder.resolve(type.name + ".class"));
            }
        }
    }

    private boolean isInItsNest(ClassNode type) {
        ClassNode host = classes.get(type.nestHostClass);
        return host != null && host.nestMembers != null && host.nestMembers.contains(type.name);
    }

    private void rewrite(ClassNode type) {
        int lambdas = 0;
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (!(instruction instanceof InvokeDynamicInsnNode site)) {
                    continue;
                }
                if (LambdaClass.replaces(site)) {
                    LambdaClass lambda = new LambdaClass(type.name + LAMBDA + lambdas++, site);
                    method.instructions.set(site, lambda.creation());
                    addToNest(lambda.write(), type);
                    changed.add(type);
                } else if (RecordMethods.replaces(site)) {
                    RecordMethods.write(method, site);
                    changed.add(type);
                }
            }
        }
    }

    /** A member of the nest may call the private method that holds the lambda's body. */
    private void addToNest(ClassNode lambda, ClassNode owner) {
        ClassNode host =
                Objects.requireNonNull(classes.get(Objects.requireNonNullElse(owner.nestHostClass, owner.name)));
        lambda.visitNestHost(host.name);
        host.visitNestMember(lambda.name);
        changed.add(lambda);
        changed.add(host);
    }
}

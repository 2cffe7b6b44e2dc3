import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Gives each lambda and method reference the class that Java would otherwise make for it in every process. Making some
 * hundred of those takes about a tenth of a launch. The argument is a folder of classes, which is changed in place before the
 * tests run, so that they test what ships.
 */
public final class CompileLambdas {
    private static final String MARK = "$$Lambda";

    private final Map<String, ClassNode> classes = new HashMap<>();
    private final Set<ClassNode> changed = new HashSet<>();

    private CompileLambdas() {}

    public static void main(String[] args) throws IOException {
        new CompileLambdas().compile(Path.of(args[0]));
    }

    private void compile(Path folder) throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.filter(file -> file.toString().endsWith(".class")).toList();
        }
        for (Path file : files) {
            ClassNode read = new ClassNode();
            new ClassReader(Files.readAllBytes(file)).accept(read, 0);
            classes.put(read.name, read);
        }
        for (ClassNode earlier : classes.values()) {
            if (earlier.name.contains(MARK) && !isInItsNest(earlier)) {
                Files.delete(folder.resolve(earlier.name + ".class"));
            }
        }
        classes.values().forEach(this::replaceLambdas);
        for (ClassNode written : changed) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            written.accept(writer);
            Files.write(folder.resolve(written.name + ".class"), writer.toByteArray());
        }
    }

    /** False for what an earlier build made for a source file that has since been compiled again, or deleted. */
    private boolean isInItsNest(ClassNode lambda) {
        ClassNode nest = classes.get(lambda.nestHostClass);
        return nest != null && nest.nestMembers != null && nest.nestMembers.contains(lambda.name);
    }

    /** A lambda's class joins the nest of the class that it stands in, and so may call its private methods. */
    private void replaceLambdas(ClassNode host) {
        int number = 0;
        for (MethodNode method : host.methods) {
            for (AbstractInsnNode step : method.instructions.toArray()) {
                if (step instanceof InvokeDynamicInsnNode site
                        && site.bsm.getName().equals("metafactory")) {
                    ClassNode nest = host.nestHostClass == null ? host : classes.get(host.nestHostClass);
                    LambdaClass lambda = new LambdaClass(host.name + MARK + number++, site, nest);
                    method.instructions.set(site, lambda.factoryCall());
                    nest.visitNestMember(lambda.node.name);
                    changed.addAll(List.of(host, nest, lambda.node));
                }
            }
        }
    }

    /** The class for one call of {@link java.lang.invoke.LambdaMetafactory#metafactory}, which says what it must do. */
    private static final class LambdaClass {
        private static final Type OBJECT = Type.getType(Object.class);
        private static final String FACTORY = "of";
        private static final String SHARED = "SHARED";

        private final ClassNode node = new ClassNode();
        private final InvokeDynamicInsnNode site;
        private final Type self;
        private final Type[] captured;
        private final Method constructor;

        LambdaClass(String name, InvokeDynamicInsnNode site, ClassNode nest) {
            this.site = site;
            self = Type.getObjectType(name);
            captured = Type.getArgumentTypes(site.desc);
            constructor = new Method("<init>", Type.VOID_TYPE, captured);
            String[] interfaces = {Type.getReturnType(site.desc).getInternalName()};
            int access = Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC;
            node.visit(nest.version, access, name, null, OBJECT.getInternalName(), interfaces);
            node.visitNestHost(nest.name);
            addConstructor();
            addFactory();
            addInterfaceMethod((Type) site.bsmArgs[0], (Handle) site.bsmArgs[1], (Type) site.bsmArgs[2]);
        }

        /** It takes from the stack, and leaves there, just what the call that it replaces did. */
        MethodInsnNode factoryCall() {
            return new MethodInsnNode(Opcodes.INVOKESTATIC, node.name, FACTORY, site.desc);
        }

        private void addConstructor() {
            GeneratorAdapter code = begin(Opcodes.ACC_PRIVATE, constructor);
            code.loadThis();
            code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
            for (int field = 0; field < captured.length; field++) {
                addField(0, fieldName(field), captured[field]);
                code.loadThis();
                code.loadArg(field);
                code.putField(self, fieldName(field), captured[field]);
            }
            code.returnValue();
        }

        /** As in Java's own, a lambda that captures nothing has one instance. */
        private void addFactory() {
            GeneratorAdapter factory = begin(Opcodes.ACC_STATIC, new Method(FACTORY, site.desc));
            if (captured.length > 0) {
                construct(factory);
            } else {
                Type type = Type.getReturnType(site.desc);
                addField(Opcodes.ACC_STATIC, SHARED, type);
                GeneratorAdapter initialiser = begin(Opcodes.ACC_STATIC, Method.getMethod("void <clinit>()"));
                construct(initialiser);
                initialiser.putStatic(self, SHARED, type);
                initialiser.returnValue();
                factory.getStatic(self, SHARED, type);
            }
            factory.returnValue();
        }

        private void construct(GeneratorAdapter code) {
            code.newInstance(self);
            code.dup();
            code.loadArgs();
            code.invokeConstructor(self, constructor);
        }

        /**
         * @param erased the method as its interface declares it
         * @param exact the same with the types that its type variables have here
         */
        private void addInterfaceMethod(Type erased, Handle target, Type exact) {
            GeneratorAdapter code = begin(Opcodes.ACC_PUBLIC, new Method(site.name, erased.getDescriptor()));
            Type owner = Type.getObjectType(target.getOwner());
            List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
            boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
            if (constructs) {
                code.newInstance(owner);
                code.dup();
            } else if (target.getTag() != Opcodes.H_INVOKESTATIC) {
                parameters.add(0, owner);
            }
            for (int field = 0; field < captured.length; field++) {
                code.loadThis();
                code.getField(self, fieldName(field), captured[field]);
            }
            for (int argument = 0; argument < erased.getArgumentCount(); argument++) {
                Type given = exact.getArgumentTypes()[argument];
                code.loadArg(argument);
                convert(code, erased.getArgumentTypes()[argument], given);
                convert(code, given, parameters.get(captured.length + argument));
            }
            code.visitMethodInsn(
                    opcodeOf(target), target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
            if (!erased.getReturnType().equals(Type.VOID_TYPE)) {
                convert(code, constructs ? owner : Type.getReturnType(target.getDesc()), erased.getReturnType());
            }
            code.returnValue();
        }

        private static int opcodeOf(Handle target) {
            return switch (target.getTag()) {
                case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
                case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
                case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
                case Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
                default -> throw new IllegalArgumentException("javac writes no lambda that calls " + target);
            };
        }

        private static void convert(GeneratorAdapter code, Type from, Type to) {
            if (isPrimitive(from) && isPrimitive(to)) {
                code.cast(from, to);
            } else if (isPrimitive(from)) {
                code.valueOf(from);
            } else if (isPrimitive(to) && from.equals(Type.getType(Character.class))) {
                // Any other box is a Number, or a Boolean, and so unboxes straight to a wider type.
                code.unbox(Type.CHAR_TYPE);
                code.cast(Type.CHAR_TYPE, to);
            } else if (isPrimitive(to)) {
                code.unbox(to);
            } else if (!from.equals(to)) {
                code.checkCast(to);
            }
        }

        private static boolean isPrimitive(Type type) {
            return type.getSort() != Type.OBJECT && type.getSort() != Type.ARRAY;
        }

        private GeneratorAdapter begin(int access, Method method) {
            return new GeneratorAdapter(access, method, null, null, node);
        }

        private void addField(int access, String name, Type type) {
            node.visitField(access | Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, name, type.getDescriptor(), null, null);
        }

        private static String fieldName(int field) {
            return "captured" + field;
        }
    }
}

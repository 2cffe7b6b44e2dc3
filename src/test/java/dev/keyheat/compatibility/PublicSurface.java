package dev.keyheat.compatibility;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import picocli.CommandLine;

/**
 * What a build offers to other code and to scripts: for each public type outside {@code internal}, and each command, the
 * facts that a caller may rely on. A later build may add facts and never lose one. It may not add a duty, which is a
 * method that a caller's own class has to implement.
 */
record PublicSurface(SortedMap<String, SortedSet<String>> facts) {
    private static final String ROOT = "dev.keyheat.";
    private static final String COMMAND = "command ";
    private static final String DUTY = "implementers must write ";
    private static final String INDENT = "  ";

    /** Of a jar, or a folder of classes. */
    static PublicSurface of(Path build) {
        SortedMap<String, SortedSet<String>> facts = new TreeMap<>();
        try (URLClassLoader loader = new BuildLoader(build.toUri().toURL())) {
            for (String name : classNames(build)) {
                Class<?> type = Class.forName(name, false, loader);
                if (isOffered(type)) {
                    facts.put(brief(name), factsOf(type));
                }
                CommandLine.Command command = type.getAnnotation(CommandLine.Command.class);
                if (command != null) {
                    facts.put(
                            COMMAND + command.name(),
                            new TreeSet<>(optionsOf(type).toList()));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot study " + build, e);
        }
        return new PublicSurface(facts);
    }

    /** From {@link #lines}. */
    static PublicSurface parse(List<String> lines) {
        SortedMap<String, SortedSet<String>> facts = new TreeMap<>();
        SortedSet<String> current = new TreeSet<>();
        for (String line : lines) {
            if (line.startsWith(INDENT)) {
                current.add(line.strip());
            } else {
                current = new TreeSet<>();
                facts.put(line, current);
            }
        }
        return new PublicSurface(facts);
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        facts.forEach((owner, own) -> {
            lines.add(owner);
            own.forEach(fact -> lines.add(INDENT + fact));
        });
        return lines;
    }

    /** Each way in which this build would break a caller of an earlier one. */
    List<String> breaks(PublicSurface earlier) {
        List<String> breaks = new ArrayList<>();
        earlier.facts.forEach((owner, before) -> {
            SortedSet<String> now = facts.get(owner);
            if (now == null) {
                breaks.add(owner + " is gone");
                return;
            }
            before.stream()
                    .filter(fact -> !fact.startsWith(DUTY) && !now.contains(fact))
                    .forEach(fact -> breaks.add(owner + " lost: " + fact));
            now.stream()
                    .filter(fact -> fact.startsWith(DUTY) && !before.contains(fact) && before.contains("extendable"))
                    .forEach(duty -> breaks.add(owner + " gained: " + duty));
        });
        return breaks;
    }

    List<String> typesAddedSince(PublicSurface earlier) {
        return facts.keySet().stream()
                .filter(owner -> !owner.startsWith(COMMAND) && !earlier.facts.containsKey(owner))
                .toList();
    }

    private static List<String> classNames(Path build) throws IOException {
        if (!Files.isDirectory(build)) {
            try (FileSystem jar = FileSystems.newFileSystem(build)) {
                return classNames(jar.getPath("/"));
            }
        }
        try (Stream<Path> files = Files.walk(build.resolve(ROOT.replace('.', '/')))) {
            return files.map(file -> build.relativize(file).toString().replaceAll("[/\\\\]", "."))
                    .filter(name -> name.endsWith(".class"))
                    .map(name -> name.substring(0, name.length() - ".class".length()))
                    .toList();
        }
    }

    private static boolean isOffered(Class<?> type) {
        return isVisible(type.getModifiers())
                && !type.getName().contains(".internal.")
                && (type.getEnclosingClass() == null || isOffered(type.getEnclosingClass()));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static SortedSet<String> factsOf(Class<?> type) throws IllegalAccessException {
        List<String> facts = new ArrayList<>();
        String kind = type.isInterface() ? "interface" : type.isEnum() ? "enum" : type.isRecord() ? "record" : "class";
        facts.add(Modifier.toString(type.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) + " " + kind
                + variables(type.getTypeParameters()));
        boolean extendable = !Modifier.isFinal(type.getModifiers()) && !type.isSealed() && !type.isEnum();
        if (extendable) {
            facts.add("extendable");
        }
        if (kind.equals("class") && !Modifier.isAbstract(type.getModifiers())) {
            facts.add("not abstract");
        }
        for (Class<?> above : lineage(type).toList()) {
            Stream.concat(Stream.ofNullable(above.getGenericSuperclass()), Arrays.stream(above.getGenericInterfaces()))
                    .filter(parent -> !parent.getTypeName().matches("java\\.lang\\.(Object|Record|Enum<.*)"))
                    .filter(parent -> !(parent instanceof Class<?> plain) || isOffered(plain))
                    .filter(parent -> !type.isEnum() || above == type)
                    .forEach(parent -> facts.add("is a " + parent.getTypeName()));
        }
        Arrays.stream(type.getDeclaredConstructors())
                .filter(PublicSurface::isOwnAndVisible)
                .forEach(constructor -> facts.add(access(constructor) + "new" + parameters(constructor)));
        // A member may move to a supertype, so inherited ones count.
        for (Class<?> above : lineage(type).toList()) {
            for (Field field : above.getDeclaredFields()) {
                if (isOwnAndVisible(field)) {
                    facts.add(describe(field));
                }
            }
            for (Method method : above.getDeclaredMethods()) {
                if (isOwnAndVisible(method) && !isObjects(method)) {
                    facts.add(describe(method, extendable));
                }
            }
        }
        if (extendable) {
            dutiesOf(type).forEach(method -> facts.add(DUTY + method.getName() + parameters(method)));
        }
        return new TreeSet<>(facts.stream().map(PublicSurface::brief).toList());
    }

    private static Stream<Method> dutiesOf(Class<?> type) {
        return Stream.concat(Arrays.stream(type.getMethods()), Arrays.stream(type.getDeclaredMethods()))
                .filter(method -> Modifier.isAbstract(method.getModifiers()) && !isObjects(method));
    }

    /** A type and all its supertypes. */
    private static Stream<Class<?>> lineage(Class<?> type) {
        Stream<Class<?>> parents =
                Stream.concat(Stream.<Class<?>>ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()));
        return Stream.concat(Stream.of(type), parents.flatMap(PublicSurface::lineage));
    }

    private static boolean isOwnAndVisible(Member member) {
        return isVisible(member.getModifiers())
                && !member.isSynthetic()
                && member.getDeclaringClass().getName().startsWith(ROOT);
    }

    /** Every type has these, whether or not it overrides them. */
    private static boolean isObjects(Method method) {
        return List.of("toString()", "hashCode()", "equals(java.lang.Object)")
                .contains(method.getName() + parameters(method));
    }

    /** A constant's value is part of it, since a compiler copies that into the caller. */
    private static String describe(Field field) throws IllegalAccessException {
        boolean isFinal = Modifier.isFinal(field.getModifiers());
        boolean constant = isFinal
                && Modifier.isStatic(field.getModifiers())
                && (field.getType().isPrimitive() || field.getType() == String.class);
        field.setAccessible(true);
        return access(field) + (isFinal ? "final " : "")
                + field.getGenericType().getTypeName() + " " + field.getName()
                + (constant ? " = " + Objects.toString(field.get(null)).replace("\n", "\\n") + ";" : "");
    }

    private static String describe(Method method, boolean extendable) {
        boolean closed = extendable && Modifier.isFinal(method.getModifiers());
        return access(method) + (closed ? "final " : "") + variables(method.getTypeParameters())
                + method.getGenericReturnType().getTypeName() + " " + method.getName() + parameters(method);
    }

    private static String access(Member member) {
        return (Modifier.isProtected(member.getModifiers()) ? "protected " : "")
                + (Modifier.isStatic(member.getModifiers()) ? "static " : "");
    }

    private static String parameters(Executable callable) {
        Type[] thrown = callable.getGenericExceptionTypes();
        return "(" + names(callable.getGenericParameterTypes(), ", ") + (callable.isVarArgs() ? "..." : "") + ")"
                + (thrown.length == 0 ? "" : " throws " + names(thrown, ", "));
    }

    private static String variables(TypeVariable<?>[] variables) {
        return Arrays.stream(variables)
                .map(variable -> "<" + variable.getName() + " extends " + names(variable.getBounds(), " & ") + ">")
                .collect(joining());
    }

    private static String names(Type[] types, String between) {
        return Arrays.stream(types).map(Type::getTypeName).collect(joining(between));
    }

    private static String brief(String text) {
        return text.replace(ROOT, "").replaceAll("java\\.(lang|util)\\.(?=[A-Z])", "");
    }

    private static Stream<String> optionsOf(Class<?> command) {
        return Arrays.stream(command.getDeclaredFields()).flatMap(field -> {
            CommandLine.Option option = field.getAnnotation(CommandLine.Option.class);
            if (option != null) {
                String value = field.getType() == boolean.class ? "" : " VALUE";
                return Arrays.stream(option.names()).map(name -> name + value);
            }
            return field.isAnnotationPresent(CommandLine.Mixin.class) ? optionsOf(field.getType()) : Stream.empty();
        });
    }

    /** Takes Keyheat's classes from one build alone, and the libraries from the tests' class path. */
    private static final class BuildLoader extends URLClassLoader {
        BuildLoader(URL build) {
            super(new URL[] {build}, PublicSurface.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith(ROOT)) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded == null ? findClass(name) : loaded;
        }
    }
}

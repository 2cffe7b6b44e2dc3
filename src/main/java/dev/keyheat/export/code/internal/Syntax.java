package dev.keyheat.export.code.internal;

import static java.util.stream.Collectors.joining;

import dev.keyheat.access.RowKey;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a language spells names, calls and literals. Its statements are in the resource of its name. */
public enum Syntax {
    JAVA("import %s;", "byte[] %s", "long %s", "String %s", "int %s"),
    PYTHON("import %s", "%s: bytes", "%s: int", "%s: str", "%s: int"),
    GO("\t\"%s\"", "%s []byte", "%s int64", "%s string", "%s int");

    enum Type {
        BYTES,
        MILLIS,
        TEXT,
        BUCKET
    }

    private final String importing;
    private final String bytes;
    private final String millis;
    private final String text;
    private final String bucket;

    Syntax(String importing, String bytes, String millis, String text, String bucket) {
        this.importing = importing;
        this.bytes = bytes;
        this.millis = millis;
        this.text = text;
        this.bucket = bucket;
    }

    String importLine(String name) {
        return importing.replace("%s", name);
    }

    String parameter(Type type, String name) {
        String declaration = switch (type) {
            case BYTES -> bytes;
            case MILLIS -> millis;
            case TEXT -> text;
            case BUCKET -> bucket;
        };
        return declaration.replace("%s", name);
    }

    /** A name that is given in camel case. */
    String variable(String name) {
        return this == PYTHON ? name.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT) : name;
    }

    /** The name of a function for the user to call, given in camel case. */
    String exported(String name) {
        return this == GO ? Character.toUpperCase(name.charAt(0)) + name.substring(1) : variable(name);
    }

    /** A call of one of the resource's private functions. */
    String call(String function, Object... arguments) {
        return (this == PYTHON ? "_" : "") + variable(function) + list(arguments);
    }

    String method(String object, String name, Object... arguments) {
        return object + "." + variable(name) + list(arguments);
    }

    private static String list(Object... arguments) {
        return Stream.of(arguments).map(Object::toString).collect(joining(", ", "(", ")"));
    }

    String literal(RowKey value) {
        return switch (this) {
            case JAVA -> "bytes(" + quoted(value) + ")";
            case PYTHON -> "b" + quoted(value);
            case GO -> "[]byte(" + quoted(value) + ")";
        };
    }

    /** A string of one character for each byte, in plain ASCII. */
    String quoted(RowKey value) {
        return IntStream.range(0, value.length())
                .map(value::byteAt)
                .mapToObj(code -> code >= ' ' && code < 0x7F && code != '"' && code != '\\'
                        ? Character.toString(code)
                        : this == JAVA ? "\\%03o".formatted(code) : "\\x%02x".formatted(code))
                .collect(joining("", "\"", "\""));
    }
}

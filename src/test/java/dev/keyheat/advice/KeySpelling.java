package dev.keyheat.advice;

import dev.keyheat.TestLog;
import dev.keyheat.schema.internal.model.FieldKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/** How one generated table writes its keys: what stands between fields, and an encoding for each sort of value. */
final class KeySpelling {
    enum Style {
        DELIMITED,
        PATH,
        FIXED_WIDTH,
        BINARY
    }

    /** One field of a key, from the number of an access to its text, in which {@code \xHH} is a byte. */
    record Field(String name, Set<FieldKind> kinds, IntFunction<String> value) {}

    private static final List<String> WORDS =
            List.of("acct", "invoice", "evt", "sess", "ledger", "ping", "doc", "shipment", "audit", "gps", "trade");
    private static final List<String> GLUES =
            List.of("#", "#", "|", "/", ":", "::", "~", "_", ";", "\\x00", "\\x1F", ".");

    private final Random random;
    private final Style style;
    private final String glue;
    private final int millisEach;
    private final List<String> words = new ArrayList<>(WORDS);
    private final int codeStyle;

    KeySpelling(Random random, int millisEach) {
        this.random = random;
        this.millisEach = millisEach;
        style = pick(List.of(
                Style.DELIMITED,
                Style.DELIMITED,
                Style.DELIMITED,
                Style.PATH,
                Style.FIXED_WIDTH,
                Style.BINARY,
                Style.BINARY));
        glue = style == Style.DELIMITED ? pick(GLUES) : style == Style.PATH ? "/" : "";
        codeStyle = random.nextInt(3);
        Collections.shuffle(words, random);
    }

    /** What every key of the row type with some number starts with. */
    String head(int type) {
        return switch (style) {
            case DELIMITED, PATH -> words.get(type) + glue;
            case FIXED_WIDTH -> words.get(type).substring(0, 3).toUpperCase(Locale.ROOT);
            case BINARY -> codeStyle == 2 ? words.get(type) + "#" : Encodings.bytes(1 + 3L * type, 1 + codeStyle);
        };
    }

    String join(List<Field> fields, int access) {
        return fields.stream()
                .map(field -> (style == Style.PATH ? field.name + "=" : "") + field.value.apply(access))
                .collect(Collectors.joining(glue));
    }

    /** @param last whether it ends the key, so that it needs no fixed width */
    Field id(String name, IntUnaryOperator which, boolean last) {
        List<IntFunction<String>> forms = new ArrayList<>();
        long salt = random.nextLong();
        if (style == Style.BINARY) {
            forms.add(n -> Encodings.bytes(n + 1_000, 4));
            forms.add(n -> Encodings.bytes(n * 31L + 500_000, 8));
            forms.add(n -> Encodings.bytes(Long.MIN_VALUE + n + 7, 8));
            forms.add(n -> Encodings.bytes(Encodings.mix(n + salt), 8));
        } else {
            forms.add(n -> Logs.padded(n, 6));
            forms.add(n -> Encodings.hex(Encodings.mix(n + salt), 10));
            forms.add(n -> "D" + Logs.padded(n, 5));
        }
        if (style == Style.DELIMITED || style == Style.PATH) {
            forms.add(n -> uuid(n + salt));
            forms.add(n -> Long.toString(Encodings.mix(n + salt) >>> 24, 36));
        }
        if (last ? style != Style.FIXED_WIDTH : !glue.isEmpty()) {
            forms.add(n -> "node-" + Logs.padded(n, 4));
        }
        IntFunction<String> form = pick(forms);
        return new Field(name, Set.of(FieldKind.ID), i -> form.apply(which.applyAsInt(i)));
    }

    Field unique() {
        long salt = random.nextLong();
        List<IntFunction<String>> forms = switch (style) {
            case BINARY ->
                List.of(
                        i -> Encodings.bytes(Encodings.mix(i + salt), 8),
                        i -> Encodings.bytes(Encodings.mix(i + salt), 8) + Encodings.bytes(Encodings.mix(i - salt), 8));
            case FIXED_WIDTH -> List.of(i -> Encodings.hex(Encodings.mix(i + salt), 16));
            case DELIMITED, PATH -> List.of(i -> Encodings.hex(Encodings.mix(i + salt), 16), i -> uuid(i + salt));
        };
        return new Field("req", Set.of(FieldKind.UNIQUE), pick(forms));
    }

    /** A time that is fine enough to change every second. */
    Field time() {
        List<LongFunction<String>> forms = new ArrayList<>();
        Encodings.TIMES.forEach((name, form) -> {
            boolean punctuated = !form.apply(0).matches("\\w+");
            boolean clashes = !glue.isEmpty() && form.apply(0).contains(glue.substring(0, 1));
            if (style == Style.BINARY
                    ? name.contains("binary")
                    : !name.contains("binary") && !clashes && !(punctuated && style == Style.FIXED_WIDTH)) {
                forms.add(form);
            }
        });
        if (style == Style.BINARY) {
            forms.add(t -> Encodings.bytes(Long.MIN_VALUE + (TestLog.START + t) * 1_000, 8));
        }
        LongFunction<String> form = pick(forms);
        return new Field("at", Set.of(FieldKind.TIME), i -> form.apply((long) i * millisEach));
    }

    Field counter() {
        long first = 1L + random.nextInt(40_000_000);
        List<IntFunction<String>> forms = style == Style.BINARY
                ? List.of(
                        i -> Encodings.bytes(first + i, 8),
                        i -> Encodings.bytes(first + i, 4),
                        i -> Encodings.bytes(Long.MIN_VALUE + first + i, 8))
                : List.of(
                        i -> Logs.padded(first + i, 12),
                        i -> Long.toString(100_000_000 + first + i),
                        i -> Encodings.hex(first + i, 10),
                        i -> Long.toString(999_999_999 - first - i));
        return new Field("seq", Set.of(FieldKind.COUNTER), pick(forms));
    }

    /** A few words, or small numbers, which cannot be told from a salt. */
    Field category(IntUnaryOperator which) {
        List<String> values = style == Style.BINARY
                ? List.of("\\x00", "\\x01", "\\x02")
                : pick(List.of(List.of("eu", "us", "ap"), List.of("0", "1", "2"), List.of("hot", "std", "low")));
        return new Field("zone", Set.of(FieldKind.CATEGORY, FieldKind.SALT), i -> values.get(which.applyAsInt(i)));
    }

    private static String uuid(long seed) {
        return (Encodings.hex(Encodings.mix(seed), 16) + Encodings.hex(Encodings.mix(~seed), 16))
                .replaceFirst("(.{8})(.{4}).(.{3})(.{4})", "$1-$2-4$3-$4-");
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

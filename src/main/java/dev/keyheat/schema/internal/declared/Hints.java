package dev.keyheat.schema.internal.declared;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.schema.internal.layout.Values;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.Epoch;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The words that may follow a field's name in a key schema, as in {@code <at:8:time:int:ms>}. */
final class Hints {
    static final String ESCAPED = "escaped";

    private static final Map<String, FieldKind> KINDS = byWord(List.of(FieldKind.values()), FieldKind::label);
    private static final Map<String, DeclaredType.Binary> BINARIES =
            byWord(List.of(DeclaredType.Binary.values()), Hints::word);
    private static final Map<String, TimeUnit> UNITS = byWord(
            List.of(TimeUnit.SECONDS, TimeUnit.MILLISECONDS, TimeUnit.MICROSECONDS, TimeUnit.NANOSECONDS), Hints::word);

    private Hints() {}

    /** @param mistake makes the exception for a problem with this field */
    static DeclaredType.Field read(String name, List<String> words, Function<String, KeyheatException> mistake) {
        for (String word : words) {
            if (!KINDS.containsKey(word)
                    && !BINARIES.containsKey(word)
                    && !UNITS.containsKey(word)
                    && !word.equals(ESCAPED)) {
                throw mistake.apply("\"" + word
                        + "\" is not known. After a field's name come its width in bytes, or len1 to len4 if it starts with its length; its kind ("
                        + choices(KINDS) + "); its encoding (" + choices(BINARIES) + "), with " + ESCAPED
                        + " if its zero bytes are; and " + choices(UNITS) + " for a time.");
            }
        }
        FieldKind kind = one(KINDS, words, mistake);
        TimeUnit unit = one(UNITS, words, mistake);
        if (unit != null && kind != null && kind != FieldKind.TIME) {
            throw mistake.apply("Only a time has a unit. Take out " + word(unit) + " or " + kind.label() + ".");
        }
        DeclaredType.Binary binary = one(BINARIES, words, mistake);
        if (unit != null && binary == DeclaredType.Binary.RAW) {
            throw mistake.apply("Raw bytes have no unit. Take out " + word(unit) + " or raw.");
        }
        return new DeclaredType.Field(
                name, unit == null ? kind : FieldKind.TIME, binary, unit, words.contains(ESCAPED));
    }

    /** The words that declare a field as it is, each behind its colon. */
    static String of(KeyField field) {
        // Bytes that are no text are taken for a number unless the schema says otherwise.
        boolean raw = field.encoding().equals(Encoding.TEXT) && !Values.isText(Span.characters(field.example()));
        boolean declared = field.nameSource() == KeyField.NameSource.USER;
        return ":" + field.kind().label()
                + (raw ? ":" + word(DeclaredType.Binary.RAW) : of(field.encoding(), declared));
    }

    /** @param declared whether a time's unit may have come from the user, so that the values alone need not show it */
    private static String of(Encoding encoding, boolean declared) {
        if (encoding instanceof Encoding.Escaped escaped) {
            return of(escaped.plain(), declared) + ":" + ESCAPED;
        } else if (encoding instanceof Encoding.WithLength counted) {
            return of(counted.plain(), declared);
        } else if (encoding instanceof Encoding.OrderedCode ordered) {
            return ":" + word(DeclaredType.Binary.ORDERED) + (ordered.unit() == null ? "" : ":" + word(ordered.unit()));
        } else if (encoding instanceof Encoding.BigEndian integer) {
            return integer(integer.signFlipped());
        } else if (encoding instanceof Epoch epoch
                && declared
                && !epoch.reversed()
                && UNITS.containsValue(epoch.unit())) {
            return (epoch.isBinary() ? integer(epoch.origin().signum() > 0) : "") + ":" + word(epoch.unit());
        }
        return "";
    }

    private static String integer(boolean signFlipped) {
        return ":" + word(signFlipped ? DeclaredType.Binary.SIGNED : DeclaredType.Binary.INT);
    }

    private static <T> @Nullable T one(
            Map<String, T> choices, List<String> words, Function<String, KeyheatException> mistake) {
        List<String> given =
                words.stream().filter(choices::containsKey).distinct().toList();
        if (given.size() > 1) {
            throw mistake.apply("A field cannot be both " + given.get(0) + " and " + given.get(1) + ". Keep one.");
        }
        return given.isEmpty() ? null : choices.get(given.get(0));
    }

    private static String choices(Map<String, ?> byWord) {
        return Figures.listed(List.copyOf(byWord.keySet()), "or");
    }

    private static <T> Map<String, T> byWord(List<T> values, Function<T, String> word) {
        Map<String, T> byWord = new LinkedHashMap<>();
        values.forEach(value -> byWord.put(word.apply(value), value));
        return byWord;
    }

    private static String word(DeclaredType.Binary binary) {
        return binary.name().toLowerCase(Locale.ROOT);
    }

    private static String word(TimeUnit unit) {
        return switch (unit) {
            case NANOSECONDS -> "ns";
            case MICROSECONDS -> "us";
            case MILLISECONDS -> "ms";
            default -> "s";
        };
    }
}

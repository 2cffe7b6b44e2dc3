package dev.keyheat.schema.internal.declared;

import dev.keyheat.access.Delimiter;
import dev.keyheat.access.RowKey;
import dev.keyheat.schema.internal.layout.KeyLayout;
import dev.keyheat.schema.internal.layout.TextInBytes;
import dev.keyheat.schema.internal.layout.TimeFinder;
import dev.keyheat.schema.internal.layout.Values;
import dev.keyheat.schema.internal.model.Digits;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.Epoch;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.Scope;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a user has said of one row type.
 *
 * @param pattern its literals are cut into words, which are constant fields, and the marks between them
 */
public record DeclaredType(Scope scope, KeyPattern pattern, List<Field> fields) {
    /** The ways in which a number is written in bytes, and {@link #RAW} for bytes that are no number. */
    public enum Binary {
        RAW,
        INT,
        SIGNED,
        ORDERED
    }

    /**
     * What was said of one field. Whatever is null is inferred.
     *
     * @param unit what it counts since 1970
     * @param escaped whether each zero byte is written as 00 FF
     */
    public record Field(
            String name,
            @Nullable FieldKind kind,
            @Nullable Binary binary,
            @Nullable TimeUnit unit,
            boolean escaped) {
        /** The encoding that was given, or else the one that some of its values show. */
        public Encoding encoding(Values values) {
            return escaped
                    ? new Encoding.Escaped(plainEncoding(
                            values.map(text -> Span.characters(Encoding.Escaped.unescape(Span.bytes(text))))))
                    : plainEncoding(values);
        }

        private Encoding plainEncoding(Values values) {
            if (binary == Binary.ORDERED) {
                return new Encoding.OrderedCode(unit);
            } else if (binary == Binary.RAW) {
                return Encoding.TEXT;
            } else if (binary == null && TextInBytes.arePadded(values)) {
                return new Encoding.Padded('\0');
            }
            Optional<Encoding> time = kind == null || kind == FieldKind.TIME ? time(values) : Optional.empty();
            if (unit != null) {
                return time.filter(found -> found instanceof Epoch epoch && epoch.unit() == unit)
                        .orElse(count(values, unit));
            }
            boolean number = binary != null || values.isBinary();
            return time.orElse(number ? new Encoding.BigEndian(binary == Binary.SIGNED) : Encoding.TEXT);
        }

        /** The time that fills the field, or that leads it as in a ULID, if its values show one. */
        private Optional<Encoding> time(Values values) {
            return TimeFinder.whole(values)
                    .or(() -> Optional.of(KeyLayout.of(values, RowKey.EMPTY, Delimiter.NONE, false)
                                    .encodings())
                            .filter(pieces -> pieces.size() == 1 || (kind == FieldKind.TIME && !pieces.isEmpty()))
                            .map(pieces -> pieces.get(0)))
                    .filter(found -> found.isTime() && (binary == null || found.isBinary()));
        }

        private Encoding count(Values values, TimeUnit counted) {
            int width = values.present().get(values.present().size() / 2).length();
            BigInteger origin = binary == Binary.SIGNED && width > 0
                    ? BigInteger.ONE.shiftLeft(Byte.SIZE * width - 1)
                    : BigInteger.ZERO;
            Digits digits = binary != null || values.isBinary() ? Digits.BYTES : Digits.of(values.present());
            return new Epoch(digits, width, counted, origin, false);
        }
    }

    public Field field(String name) {
        return fields.stream()
                .filter(field -> field.name.equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Whether a literal is a constant field, and not a separator. */
    public static boolean isWord(KeyPattern.Literal literal) {
        int first = literal.bytes().byteAt(0);
        return first >= 0x80 || Character.isLetterOrDigit(first);
    }
}

package dev.keyheat.schema.internal.declared;

import dev.keyheat.access.RowKey;
import dev.keyheat.schema.internal.layout.TimeFinder;
import dev.keyheat.schema.internal.layout.Values;
import dev.keyheat.schema.internal.model.Digits;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.template.internal.KeyPattern;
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
public record DeclaredType(List<RowKey> prefixes, KeyPattern pattern, List<Field> fields) {
    /**
     * What was said of one field. Whatever is null is inferred.
     *
     * @param integer whether it is a big-endian integer, and if so whether its sign is flipped
     * @param unit what it counts since 1970
     */
    public record Field(
            String name,
            @Nullable FieldKind kind,
            Encoding.@Nullable BigEndian integer,
            @Nullable TimeUnit unit) {

        /** The encoding that was given, or else the one that some of its values show. */
        public Encoding encoding(Values values) {
            boolean binary = integer != null || values.isBinary();
            boolean mayBeTime = kind == null ? integer == null : kind == FieldKind.TIME;
            Optional<Encoding> found = mayBeTime ? TimeFinder.whole(values) : Optional.empty();
            if (unit != null && !(found.orElse(null) instanceof Encoding.Epoch epoch && epoch.unit() == unit)) {
                int width = values.present().get(0).length();
                BigInteger origin = integer != null && integer.signFlipped()
                        ? BigInteger.ONE.shiftLeft(Byte.SIZE * width - 1)
                        : BigInteger.ZERO;
                return new Encoding.Epoch(
                        binary ? Digits.BYTES : Digits.of(values.present()), width, unit, origin, false);
            }
            return found.or(() -> Optional.<Encoding>of(new Encoding.WrittenDate())
                            .filter(date -> mayBeTime && !binary && TimeFinder.areWrittenDates(values)))
                    .orElse(integer != null ? integer : binary ? new Encoding.BigEndian(false) : Encoding.TEXT);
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
        return isInWord(literal.bytes().byteAt(0));
    }

    static boolean isInWord(int value) {
        return value >= 0x80 || Character.isLetterOrDigit(value);
    }
}

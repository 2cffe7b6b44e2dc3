package dev.keyheat.index.internal.filter;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.ByteWords;
import dev.keyheat.access.internal.filter.Condition;
import dev.keyheat.index.internal.storage.Bytes;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A condition on a value of text, for one thread. Most columns repeat a few values, so it remembers its answers. */
final class TextTest {
    /** Room for the values of a column of clients, regions or statuses, with few of them sharing a place. */
    private static final int REMEMBERED_BITS = 12;

    /** 2^64 over the golden ratio: a product with it has every bit of the other factor in its top bits. */
    private static final long SCRAMBLER = 0x9E3779B97F4A7C15L;

    /** No log writes a longer number, and parsing one takes time that grows with its square. */
    private static final int LONGEST_NUMBER = 60;

    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d{1,3})?");

    /** @param pieces the bytes around each wildcard, a character for each; one piece if there is none */
    private record Operand(List<String> pieces, @Nullable BigDecimal number) {}

    /** A value's first and last eight bytes tell most values apart with no loop over their bytes. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Answer(long head, long tail, byte[] value, boolean passes) {}

    private final Condition.Relation relation;
    private final List<Operand> operands;
    private final boolean comparesNumbers;
    private final @Nullable Answer[] answers = new Answer[1 << REMEMBERED_BITS];

    TextTest(Condition condition) {
        relation = condition.relation();
        operands = condition.values().stream().map(this::operand).toList();
        comparesNumbers = operands.stream().anyMatch(operand -> operand.number != null);
    }

    /** An access that lacks the column has a value of no length. */
    boolean passes(byte[] buffer, int start, int length) {
        long head = head(buffer, start, length);
        long tail = length > Long.BYTES ? ByteWords.getLong(buffer, start + length - Long.BYTES) : 0;
        int place = (int) (((head * SCRAMBLER + tail + length) * SCRAMBLER) >>> (Long.SIZE - REMEMBERED_BITS));
        Answer known = answers[place];
        if (known == null
                || known.head != head
                || known.tail != tail
                || known.value.length != length
                || (length > 2 * Long.BYTES && !Arrays.equals(known.value, 0, length, buffer, start, start + length))) {
            byte[] value = Arrays.copyOfRange(buffer, start, start + length);
            known = new Answer(head, tail, value, judge(new String(value, StandardCharsets.ISO_8859_1)));
            answers[place] = known;
        }
        return known.passes;
    }

    private static long head(byte[] buffer, int start, int length) {
        long word = start + Long.BYTES <= buffer.length
                ? ByteWords.getLong(buffer, start)
                : ByteWords.getLong(Arrays.copyOfRange(buffer, start, start + Long.BYTES), 0);
        return word & Bytes.maskOf(Math.min(length, Long.BYTES));
    }

    static @Nullable BigDecimal number(String text) {
        return text.length() <= LONGEST_NUMBER && NUMBER.matcher(text).matches() ? new BigDecimal(text) : null;
    }

    private Operand operand(Condition.Value value) {
        boolean isPattern = !value.exact() && !relation.isOrder();
        List<String> pieces = (isPattern ? Stream.of(value.text().split("\\*", -1)) : Stream.of(value.text()))
                .map(piece -> new String(RowKey.ofEscaped(piece).toBytes(), StandardCharsets.ISO_8859_1))
                .toList();
        return new Operand(pieces, value.exact() ? null : number(value.text()));
    }

    private boolean judge(String value) {
        BigDecimal number = comparesNumbers ? number(value) : null;
        if (relation.isOrder()) {
            Operand bound = operands.get(0);
            return bound.number == null
                    ? !value.isEmpty() && relation.holds(value.compareTo(bound.pieces.get(0)))
                    : number != null && relation.holds(number.compareTo(bound.number));
        }
        for (Operand operand : operands) {
            if ((number != null && operand.number != null)
                    ? number.compareTo(operand.number) == 0
                    : matches(operand.pieces, value)) {
                return relation == Condition.Relation.EQUAL;
            }
        }
        return relation == Condition.Relation.UNEQUAL;
    }

    private static boolean matches(List<String> pieces, String value) {
        String first = pieces.get(0);
        String last = pieces.get(pieces.size() - 1);
        if (pieces.size() == 1 || value.isEmpty()) {
            return pieces.size() == 1 && value.equals(first);
        }
        int at = first.length();
        for (String piece : pieces.subList(1, pieces.size() - 1)) {
            int found = value.indexOf(piece, at);
            if (found < 0) {
                return false;
            }
            at = found + piece.length();
        }
        return value.startsWith(first) && value.endsWith(last) && at <= value.length() - last.length();
    }
}

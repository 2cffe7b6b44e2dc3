package dev.keyheat.template.internal;

import static java.util.stream.Collectors.joining;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a key apart into named fields, as {@code metrics#<time>#<host>} or {@code <salt:1><time:8><device>} does.
 *
 * <p>A field has a fixed width in bytes, starts with its own length, or runs up to the text that follows it. Fields of fixed width that stand
 * between it and that text are counted back from there. The last field of open width takes whatever the rest leaves.
 */
public final class KeyPattern {
    /** As a width: however many bytes come before the next text. */
    public static final int OPEN = -1;

    /** In place of a width, {@code len2} says that a field starts with its length, in two bytes. */
    static final String LENGTH_WORD = "len";

    /** A stretch of the key. */
    public sealed interface Element {}

    /** Bytes that every key has. */
    public record Literal(RowKey bytes) implements Element {}

    /**
     * A field.
     *
     * @param width in bytes, or {@link #OPEN}
     * @param lead if not empty, this is an optional tail: either nothing, or these bytes and all that follows them
     * @param lengthBytes if not 0, an open field starts with so many bytes, big-endian, that say how many more it has
     */
    public record Slot(String name, int width, RowKey lead, int lengthBytes) implements Element {
        public Slot(String name, int width) {
            this(name, width, RowKey.EMPTY);
        }

        public Slot(String name, int width, RowKey lead) {
            this(name, width, lead, 0);
        }

        public static Slot behindItsLength(String name, int lengthBytes) {
            return new Slot(name, OPEN, RowKey.EMPTY, lengthBytes);
        }

        public Slot named(String other) {
            return new Slot(other, width, lead, lengthBytes);
        }

        /** Whether only what follows it can say where it ends. */
        public boolean needsAnEnd() {
            return width == OPEN && lengthBytes == 0;
        }

        public boolean isTail() {
            return lead.length() > 0;
        }
    }

    /**
     * One element as a matcher runs it. Generated code runs the same steps.
     *
     * @param text the bytes that must stand here, for a literal; the lead of a tail, which may be absent; else empty
     * @param width the bytes to take, or {@link #OPEN}
     * @param stop where an open field ends: at the first of these bytes, or at the key's end if they are empty or absent
     * @param back how many bytes before that point belong to later elements
     * @param lengthBytes if not 0, an open field has no stop, since so many bytes at its start give its length
     */
    public record Step(RowKey text, int width, RowKey stop, int back, int lengthBytes) {
        Step(RowKey text, int width, RowKey stop, int back) {
            this(text, width, stop, back, 0);
        }

        /** Where it ends if it starts at a place. That lies before the place or past the key's end if the key does not fit. */
        public int end(byte[] buffer, int at, int keyEnd) {
            if (lengthBytes == 0) {
                return width == OPEN ? find(stop, buffer, at + back, keyEnd) - back : at + width;
            }
            long length = 0;
            for (int place = at; place < Math.min(keyEnd, at + lengthBytes); place++) {
                length = length << Byte.SIZE | (buffer[place] & 0xFF);
            }
            return (int) Math.min(keyEnd + 1L, length + at + lengthBytes);
        }
    }

    private static final Pattern SYNTAX = Pattern.compile("[{}<>,;]|^ | $");

    private final List<Element> elements;
    private final Step[] steps;

    /** No two fields of open width may stand together with no text between them, unless the second is a tail. */
    public KeyPattern(List<? extends Element> elements) {
        this.elements = List.copyOf(elements);
        steps = IntStream.range(0, elements.size()).mapToObj(this::step).toArray(Step[]::new);
    }

    public List<Element> elements() {
        return elements;
    }

    /** One for each element. */
    public List<Step> steps() {
        return List.of(steps);
    }

    /** The place among the elements of the field of a name, or -1. */
    public int indexOf(String name) {
        for (int at = 0; at < elements.size(); at++) {
            if (elements.get(at) instanceof Slot slot && slot.name.equals(name)) {
                return at;
            }
        }
        return -1;
    }

    /**
     * Whether a key fits.
     *
     * @param bounds one longer than the elements. It is filled with where each starts in the buffer, and then the end
     */
    public boolean match(byte[] buffer, int start, int end, int[] bounds) {
        int at = start;
        for (int i = 0; i < steps.length; i++) {
            Step step = steps[i];
            bounds[i] = at;
            int next = step.end(buffer, at, end);
            if (next < at || next > end) {
                return false;
            }
            if (next > at && (next - at < step.text.length() || !standsAt(step.text, buffer, at))) {
                return false;
            }
            at = next;
        }
        bounds[steps.length] = at;
        return at == end;
    }

    private Step step(int at) {
        if (elements.get(at) instanceof Literal literal) {
            return new Step(literal.bytes, literal.bytes.length(), RowKey.EMPTY, 0);
        } else if (elements.get(at) instanceof Slot slot && slot.isTail()) {
            return new Step(slot.lead, OPEN, RowKey.EMPTY, 0);
        } else if (elements.get(at) instanceof Slot slot && slot.lengthBytes > 0) {
            return new Step(RowKey.EMPTY, OPEN, RowKey.EMPTY, 0, slot.lengthBytes);
        } else if (widthOf(at) != OPEN) {
            return new Step(RowKey.EMPTY, widthOf(at), RowKey.EMPTY, 0);
        }
        boolean lastOpen = IntStream.range(at + 1, elements.size()).allMatch(later -> widthOf(later) != OPEN);
        int back = 0;
        int next = at + 1;
        while (next < elements.size() && widthOf(next) != OPEN && (lastOpen || elements.get(next) instanceof Slot)) {
            back += widthOf(next++);
        }
        ByteArrayOutputStream stop = new ByteArrayOutputStream();
        if (next < elements.size() && elements.get(next) instanceof Slot tail) {
            stop.writeBytes(tail.lead.toBytes());
        }
        for (; next < elements.size() && elements.get(next) instanceof Literal literal; next++) {
            stop.writeBytes(literal.bytes.toBytes());
        }
        return new Step(RowKey.EMPTY, OPEN, RowKey.of(stop.toByteArray()), back);
    }

    private int widthOf(int at) {
        return elements.get(at) instanceof Slot slot ? slot.width : ((Literal) elements.get(at)).bytes.length();
    }

    private static int find(RowKey text, byte[] buffer, int from, int end) {
        for (int at = from; text.length() > 0 && at + text.length() <= end; at++) {
            if (standsAt(text, buffer, at)) {
                return at;
            }
        }
        return end;
    }

    private static boolean standsAt(RowKey text, byte[] buffer, int at) {
        for (int i = 0; i < text.length(); i++) {
            if ((buffer[at + i] & 0xFF) != text.byteAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** Shown key text, with every character that means something in a scope, a pattern or a schema as {@code \xHH}. */
    public static String escape(String shown) {
        return SYNTAX.matcher(shown)
                .replaceAll(mark -> Matcher.quoteReplacement(
                        "\\x%02X".formatted((int) mark.group().charAt(0))));
    }

    /** Its text, with the given words, such as {@code :time}, at the end of each field. */
    public String spell(KeyStyle style, Function<Slot, String> hints) {
        return elements.stream()
                .map(element -> element instanceof Slot slot
                        ? "<" + spellLead(slot.lead) + slot.name + spellWidth(slot) + hints.apply(slot) + ">"
                        : escape(style.show(((Literal) element).bytes)))
                .collect(joining());
    }

    String spell(KeyStyle style) {
        return spell(style, slot -> "");
    }

    private static String spellWidth(Slot slot) {
        return slot.lengthBytes > 0 ? ":" + LENGTH_WORD + slot.lengthBytes : slot.width == OPEN ? "" : ":" + slot.width;
    }

    /** An underscore would read as the start of the name. */
    private static String spellLead(RowKey lead) {
        return escape(lead.toString()).replace("_", "\\x5F");
    }

    @Override
    public String toString() {
        return spell(KeyStyle.TEXT);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeyPattern pattern && toString().equals(pattern.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }
}

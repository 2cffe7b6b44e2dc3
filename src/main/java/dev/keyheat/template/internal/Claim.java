package dev.keyheat.template.internal;

import dev.keyheat.access.RowKey;
import java.util.Arrays;
import java.util.stream.IntStream;

/** One entry of a {@link Scope}: a whole key, a prefix, or a prefix in which a star stands for any one value, and a question mark for any one byte. */
public final class Claim {
    public enum Kind {
        PREFIX,
        /** A star takes everything up to the first occurrence of the byte that follows it. */
        PATTERN,
        ROW
    }

    public static final byte STAR = '*';
    public static final byte ANY_BYTE = '?';

    /** What {@link #end} gives for a key that does not fit. */
    public static final int MISFIT = -1;

    private final RowKey key;
    private final Kind kind;
    private final byte[] bytes;

    private Claim(RowKey key, Kind kind) {
        this.key = key;
        this.kind = kind;
        bytes = key.toBytes();
    }

    public static Claim prefix(RowKey prefix) {
        return new Claim(prefix, Kind.PREFIX);
    }

    public static Claim row(RowKey key) {
        return new Claim(key, Kind.ROW);
    }

    /** Stars in a row are one, and a star at the end adds nothing to a prefix. With no wildcard left, it is a plain prefix. */
    public static Claim pattern(RowKey text) {
        byte[] kept = new byte[text.length()];
        int length = 0;
        boolean wild = false;
        for (int at = 0; at < text.length(); at++) {
            boolean star = text.byteAt(at) == STAR;
            if (!star || (at + 1 < text.length() && text.byteAt(at + 1) != STAR)) {
                kept[length++] = (byte) text.byteAt(at);
                wild |= star || text.byteAt(at) == ANY_BYTE;
            }
        }
        return new Claim(RowKey.of(kept, 0, length), wild ? Kind.PATTERN : Kind.PREFIX);
    }

    /** As it is written, stars and all. */
    public RowKey key() {
        return key;
    }

    public Kind kind() {
        return kind;
    }

    public boolean exact() {
        return kind == Kind.ROW;
    }

    public boolean isPattern() {
        return kind == Kind.PATTERN;
    }

    /** What every key that fits starts with. */
    public RowKey stem() {
        int length = 0;
        while (length < bytes.length && !isStar(length) && !isAnyByte(length)) {
            length++;
        }
        return key.slice(0, length);
    }

    /** How many bytes of a key it takes, or {@link #MISFIT}. */
    public int end(RowKey other) {
        return end(other.toBytes(), 0, other.length());
    }

    /** As {@link #end(RowKey)}. */
    public int end(byte[] buffer, int offset, int length) {
        if (!isPattern()) {
            return (exact() ? length == bytes.length : length >= bytes.length)
                            && Arrays.equals(buffer, offset, offset + bytes.length, bytes, 0, bytes.length)
                    ? bytes.length
                    : MISFIT;
        }
        int taken = 0;
        for (int at = 0; at < bytes.length; at++) {
            if (bytes[at] == STAR) {
                while (taken < length && buffer[offset + taken] != bytes[at + 1]) {
                    taken++;
                }
            } else if (taken == length || (buffer[offset + taken++] != bytes[at] && bytes[at] != ANY_BYTE)) {
                return MISFIT;
            }
        }
        return taken;
    }

    /** True only if every key that fits another claim fits this one. */
    public boolean holds(Claim other) {
        if (exact()) {
            return equals(other);
        }
        int end = end(other.key);
        if (end == MISFIT || end <= other.stem().length() || equals(other)) {
            return end != MISFIT;
        }
        // Beyond its stem, the other's wildcards pass for bytes only where they meet their like.
        return isPattern() && !(has(STAR) && other.has(ANY_BYTE)) && !(has(ANY_BYTE) && other.has(STAR));
    }

    private boolean has(byte wildcard) {
        return IntStream.range(0, bytes.length).anyMatch(at -> bytes[at] == wildcard);
    }

    /** False only if no key can fit both. */
    public boolean mayMeet(Claim other) {
        if (exact() || other.exact()) {
            return holds(other) || other.holds(this);
        }
        int own = 0;
        int theirs = 0;
        while (own < bytes.length && theirs < other.bytes.length) {
            if (isStar(own)) {
                theirs = other.next(bytes[++own], theirs);
            } else if (other.isStar(theirs)) {
                own = next(other.bytes[++theirs], own);
            } else if (bytes[own] == other.bytes[theirs] || isAnyByte(own) || other.isAnyByte(theirs)) {
                own++;
                theirs++;
            } else {
                return false;
            }
        }
        return true;
    }

    /** The next place of a byte. The end if there is none, or if a wildcard that comes first could hold it. */
    private int next(byte wanted, int from) {
        int at = from;
        while (at < bytes.length && (bytes[at] != wanted || isAnyByte(at))) {
            at = isAnyByte(at) || (isStar(at) && bytes[at + 1] != wanted) ? bytes.length : at + 1;
        }
        return at;
    }

    private boolean isAnyByte(int at) {
        return isPattern() && bytes[at] == ANY_BYTE;
    }

    private boolean isStar(int at) {
        return isPattern() && bytes[at] == STAR;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Claim claim && kind == claim.kind && key.equals(claim.key);
    }

    @Override
    public int hashCode() {
        return key.hashCode();
    }

    @Override
    public String toString() {
        return key.toString();
    }
}

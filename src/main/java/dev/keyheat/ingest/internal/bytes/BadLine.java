package dev.keyheat.ingest.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.internal.text.ByteEscapes;

/** Why one line cannot be read. A log may hold millions of them, so it carries no stack trace. */
public final class BadLine extends RuntimeException {
    /** Enough to recognise a value, and short enough to keep a message on one line. */
    private static final int QUOTED_LENGTH = 60;

    private final String reason;

    /** The reason is a clause that follows "line 7: ". */
    public BadLine(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }

    /** A value from a log, fit to stand in a message. */
    public static String quote(String value) {
        byte[] bytes = value.getBytes(UTF_8);
        return "'" + excerpt(bytes, 0, bytes.length, QUOTED_LENGTH) + "'";
    }

    /** Shortened, and with nothing in it that a terminal would act on. */
    public static String excerpt(byte[] bytes, int from, int to, int limit) {
        String text = ByteEscapes.encode(bytes, from, Math.min(to - from, limit));
        return text.replace("\\x5C", "\\") + (to - from > limit ? "..." : "");
    }
}

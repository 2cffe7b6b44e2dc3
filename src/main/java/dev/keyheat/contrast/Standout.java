package dev.keyheat.contrast;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Printable;

/**
 * A value of a column that is far more common in one part of a log than in the rest.
 *
 * @param value for a column of sizes or latencies, the least of a range of values, in words
 * @param shareInside the part of that part's accesses that have the value, estimated from a sample
 */
public record Standout(String column, RowKey value, Role role, double shareInside, double shareOutside) {
    /** What a column tells. */
    public enum Role {
        /** A further column, which says who made the requests. Its values are the log's own text. */
        WHO,
        /** The operation or the status. */
        OUTCOME,
        /** The latency or the size. */
        AMOUNT
    }

    /** {@code client = reco: 99% here, 20% elsewhere}. */
    public String describe(KeyStyle style) {
        return name(style) + ": " + describeShares();
    }

    /** {@code client = reco}. Where keys are redacted, a further column's value is too. */
    public String name(KeyStyle style) {
        String shown = role == Role.WHO && style == KeyStyle.REDACTED ? style.show(value) : value.toString();
        return Printable.line(column) + (role == Role.AMOUNT ? " " : " = ") + shown;
    }

    /** {@code 99% here, 20% elsewhere}. */
    public String describeShares() {
        return percent(shareInside) + " here, " + percent(shareOutside) + " elsewhere";
    }

    /** A sample is good for whole percents only. */
    private static String percent(double share) {
        long whole = Math.round(100 * share);
        return (share > 0 && whole == 0 ? "<1" : Long.toString(share < 1 ? Math.min(99, whole) : whole)) + "%";
    }
}

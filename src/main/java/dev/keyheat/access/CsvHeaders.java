package dev.keyheat.access;

import dev.keyheat.access.internal.csv.CsvHeaderMarks;

/** The public front of {@link CsvHeaderMarks}, which documents each member. */
public final class CsvHeaders {
    public static final String ESCAPED = CsvHeaderMarks.ESCAPED;
    public static final String FACT = CsvHeaderMarks.FACT;
    public static final String CLOCK = CsvHeaderMarks.CLOCK;
    public static final String PLACEMENT = CsvHeaderMarks.PLACEMENT;
    public static final String SAMPLE = CsvHeaderMarks.SAMPLE;

    private CsvHeaders() {}

    public static String ofFurther(String name) {
        return CsvHeaderMarks.ofFurther(name);
    }

    public static boolean isMarkedFurther(String header) {
        return CsvHeaderMarks.isMarkedFurther(header);
    }

    public static String furtherName(String header) {
        return CsvHeaderMarks.furtherName(header);
    }
}

package dev.keyheat.access.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.Role;
import dev.keyheat.access.internal.text.ByteEscapes;
import java.util.Arrays;

/** The marks in the header of Keyheat's own CSV, on which its writer and its reader must agree. */
public final class CsvHeaderMarks {
    /** Ends the name of a column whose values hold {@code \xHH} escapes. */
    public static final String ESCAPED = "_escaped";

    /** Starts the name of each column that states a fact about the whole log. */
    public static final String FACT = "keyheat_";

    public static final String CLOCK = FACT + "clock";
    public static final String PLACEMENT = FACT + "placement";
    public static final String STORE = FACT + "store";
    public static final String SAMPLE = FACT + "sample";

    /** Holds the header of the status column, or {@code none}, where a reader would not find that by itself. */
    public static final String STATUS = FACT + "status";

    private static final String FURTHER = "col:";

    private CsvHeaderMarks() {}

    /** The header of a further column: its name, marked if a reader or a spreadsheet would make something of it. */
    public static String ofFurther(String name) {
        byte[] bytes = name.getBytes(UTF_8);
        String escaped = ByteEscapes.encode(bytes, 0, bytes.length);
        boolean plain = escaped.equals(name)
                && name.equals(name.strip())
                && !name.matches("|[=+@-].*|" + FURTHER + ".*|" + FACT + ".*|.*" + ESCAPED)
                && Arrays.stream(Role.values()).noneMatch(role -> role != Role.STATUS && couldTake(role, name));
        return plain
                ? name
                : FURTHER + escaped.replaceAll("_(?=escaped$)", "\\\\x5F").replaceAll(" $", "\\\\x20");
    }

    public static boolean isMarkedFurther(String header) {
        return header.startsWith(FURTHER);
    }

    /** The inverse of {@link #ofFurther}. */
    public static String furtherName(String header) {
        return isMarkedFurther(header)
                ? new String(ByteEscapes.decode(header.substring(FURTHER.length())), UTF_8)
                : header;
    }

    /** The time, key and operation are always written under Keyheat's own names, which win over any synonym. */
    private static boolean couldTake(Role role, String name) {
        boolean alwaysWritten = role == Role.TIME || role == Role.KEY || role == Role.OPERATION;
        return alwaysWritten ? role.rank(name) == 0 : role.rank(name) != Role.UNRANKED;
    }
}

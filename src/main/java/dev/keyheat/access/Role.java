package dev.keyheat.access;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a column of a log can mean, and the names by which logs call it. The first name is Keyheat's own. */
public enum Role {
    TIME(
            "timestamp",
            "ts time datetime eventtime eventtimestamp requesttime optime timeiso8601 timelocal logtime starttime"
                    + " createdat loggedat epoch unixtime when date t"),
    KEY("row_key", "key row rowid partitionkey pk primarykey cachekey objectkey keyname rowkeys keys"),
    OPERATION(
            "operation",
            "op optype operationtype opname method requestmethod httpmethod csmethod command cmd action verb accesstype"
                    + " requesttype rw type event eventtype"),
    COUNT("count", "opcount weight sampleweight requests requestcount accesses accesscount hits ops cnt"),
    BYTES(
            "bytes",
            "size sizebytes bytesize valuesize valuebytes responsebytes responsesize bytessent bodybytessent"
                    + " payloadbytes payloadsize numbytes nbytes contentlength scbytes"),
    LATENCY("latency_ms", "latency duration elapsed elapsedtime responsetime timetaken took"),
    TABLE("table", "tablename tableid"),
    END_KEY("end_key", "stopkey stoprow endrow"),
    SCAN_LIMIT("scan_limit", "rowslimit rowlimit"),
    ROWS_RETURNED("rows_returned", "returnedrows"),
    FILTER("filter", "rowfilter"),
    STATUS(
            "status",
            "statuscode httpstatus httpstatuscode responsestatus responsestatuscode responsecode scstatus grpcstatus"
                    + " grpcstatuscode grpccode rpcstatus elbstatuscode httpcode resultcode returncode outcome result code success successful succeeded"
                    + " issuccess ok failed failure iserror haserror errorcode errortype error err errormessage exception");

    /** What {@link #rank} gives a name that does not stand for the role. */
    public static final int UNRANKED = Integer.MAX_VALUE;

    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern UNIT =
            Pattern.compile("(in)?(utc|(milli|micro|nano)?(seconds|secs?)|millis|micros|nanos|[munµ]?s(ec)?)?");

    private static final Map<Role, List<String>> NAMES = Arrays.stream(values())
            .collect(Collectors.toMap(role -> role, role -> List.of(role.synonyms.split(" ", -1))));

    private final String header;
    private final String synonyms;

    Role(String header, String synonyms) {
        this.header = header;
        this.synonyms = header.replace("_", "") + " " + synonyms;
    }

    /** The column's name in Keyheat's own CSV. */
    public String header() {
        return header;
    }

    /** How surely a name stands for this role, whatever its case and punctuation: 0 for Keyheat's own, then up. */
    public int rank(String name) {
        String plain = spelling(name);
        List<String> names = NAMES.getOrDefault(this, List.of());
        if (plain.equals(names.get(0))) {
            return 0;
        }

        for (int rank = 0; rank < names.size(); rank++) {
            String known = names.get(rank);
            boolean takesUnit = (this == TIME || this == LATENCY) && plain.startsWith(known);
            if (plain.equals(known)
                    || (takesUnit
                            && UNIT.matcher(plain.substring(known.length())).matches())) {
                return rank + 1;
            }
        }
        return UNRANKED;
    }

    /** The words of a name, whether punctuation or capitals set them apart. */
    public static List<String> words(String name) {
        return WORD_BREAK.splitAsStream(name).toList();
    }

    /** A name without its case, spaces and punctuation: {@code Row Key} and {@code row_key} are spelt alike. */
    public static String spelling(String name) {
        StringBuilder plain = new StringBuilder(name.length());
        for (int at = 0; at < name.length(); at++) {
            if (Character.isLetterOrDigit(name.charAt(at))) {
                plain.append(Character.toLowerCase(name.charAt(at)));
            }
        }
        return plain.toString();
    }
}

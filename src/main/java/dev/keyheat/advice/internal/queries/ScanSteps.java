package dev.keyheat.advice.internal.queries;

import dev.keyheat.access.internal.Printable;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.schema.internal.model.Epoch;
import dev.keyheat.schema.internal.model.KeyField;
import java.util.regex.Pattern;

/** The fixes for wide scans that have no new key to replay. */
final class ScanSteps {
    private static final Pattern ON_THE_TIME =
            Pattern.compile("(?i)time|(?<![a-z])(ts|date|since|after|before)(?![a-z])");
    private static final Pattern ONE_VALUE = Pattern.compile("\\s*[\\w.:]+\\s*=[^=<>]+");
    private static final Pattern ON_THE_KEY = Pattern.compile("(?i)row_?key|(?<![a-z])rowfilter");

    private ScanSteps() {}

    /**
     * For scans that ask for nothing that the log holds.
     *
     * @param next the first field that differs among the rows of one scan
     * @param forOneRow whether most of them return one row
     * @param isLookUp whether each filters a whole row type, though other reads need the present key
     */
    static Fix withNoKnownField(KeyField next, String filter, boolean forOneRow, boolean isLookUp) {
        if (next.encoding().isTime() && ON_THE_TIME.matcher(filter).find()) {
            return narrowRange("the time");
        } else if (filter.isEmpty() && next.kind().moves() && forOneRow) {
            return Candidate.inWords(
                    "Ask for the newest row alone",
                    "Each scan crosses a whole history for one row. If that is the newest, {} with a limit of 1, or keep it in a row of its own. If the scans have that limit already, log it as scan_limit.",
                    next.encoding() instanceof Epoch epoch && epoch.reversed() ? "scan" : "scan in reverse");
        } else if (isLookUp && !ON_THE_KEY.matcher(filter).find()) {
            return secondTable(
                    ONE_VALUE.matcher(filter).matches()
                            ? Printable.line(
                                    filter.substring(0, filter.indexOf('=')).strip())
                            : "what the filter asks for",
                    "Each scan searches the whole row type for "
                            + (forOneRow ? "about one row" : "the rows that it wants")
                            + ", and the log's reads need the present key.");
        } else if (ON_THE_KEY.matcher(filter).find()) {
            return Candidate.inWords(
                    "Move what the pattern matches forward in the key",
                    "A pattern is tried on every key in the range. Once that field comes first, a scan can start and stop at it. The log does not show which field it is, so no key could be replayed.");
        }
        return Candidate.inWords(
                "Promote the field that the scans look for",
                "Put it into the key, so that a scan can start and stop at it. This log has no column for that field, so no key could be replayed.");
    }

    static Fix narrowRange(String field) {
        return Candidate.inWords(
                "Put the condition into the scan's range",
                "The key can stay. What the filter asks for is {}, which comes right behind what each scan keeps to. Add it to the start and the end key, and drop the filter.",
                field);
    }

    static Fix secondTable(String name, String whyNoNewKey) {
        return Candidate.inWords(
                "Keep a second table, keyed by " + name,
                "{} Write to both tables, and let these scans read the second. The two writes are not atomic together.",
                whyNoNewKey);
    }
}

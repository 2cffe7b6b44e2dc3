package dev.keyheat.access.internal.status;

import dev.keyheat.access.Role;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** How to read one column as a status. Its name and its first values settle what a bare yes, no or 0 means. */
public final class StatusColumn {
    /** How many of a log's first records tell which column is the status. */
    public static final int RECORDS_SEEN = 200;

    /** The share of known statuses that tells a status from business states, of which a few ("failed") look alike. */
    private static final double KNOWN_SHARE = 0.9;

    /** What the name says a filled cell means. */
    private enum Sense {
        NEUTRAL,
        SUCCESS,
        FAILURE
    }

    private static final Pattern SUCCESS_NAME = Pattern.compile("(is|was)?(ok|success(ful)?|succeeded)");
    private static final Pattern FAILURE_NAME = Pattern.compile(
            ".*(err(or(ed|s)?)?|fail(ed|ure)?|exception|timeout|timedout|throttled)(code|type|name|message|msg|reason)?");
    private static final Pattern CODE_NAME = Pattern.compile(".*rpc.*");

    /** Three digits that no web server gives, which suggest a code of some other sort. */
    private static final Pattern UNUSED_HTTP = Pattern.compile("[1-3][1-9]\\d|4[78]\\d|5[4-8]\\d");

    private static final Set<String> YES = Set.of("true", "t", "yes", "y", "1", "1.0");
    private static final Set<String> NO = Set.of("false", "f", "no", "n", "0", "0.0");
    private static final Set<String> ABSENT =
            Set.of("", "-", "null", "nil", "<nil>", "none", "n/a", "na", "nan", "\\n");
    private static final Pattern FRACTION = Pattern.compile("[-+]?\\d*[.,]\\d*[1-9].*");

    private final String name;
    private final List<String> values;
    private final Sense sense;
    private final boolean holdsHttp;

    /** Takes the column's name and its first values. */
    public StatusColumn(String name, List<String> firstValues) {
        this.name = name;
        values = firstValues.stream()
                .map(StatusColumn::tidy)
                .filter(value -> !ABSENT.contains(value))
                .toList();
        if (SUCCESS_NAME.matcher(Role.spelling(lastPart(name))).matches()) {
            sense = Sense.SUCCESS;
        } else {
            sense = FAILURE_NAME.matcher(Role.spelling(name)).matches() ? Sense.FAILURE : Sense.NEUTRAL;
        }
        holdsHttp = share(StatusCodes::isHttp) > share(StatusCodes::isSmallNumber);
    }

    /** The place of the column that is plainly the status: by its name if its values agree, else by its values. */
    public static OptionalInt choose(List<StatusColumn> columns) {
        return IntStream.range(0, columns.size())
                .filter(at -> columns.get(at).isPlainlyStatus())
                .boxed()
                .min(Comparator.comparingInt(at -> columns.get(at).rank()))
                .map(OptionalInt::of)
                .orElse(OptionalInt.empty());
    }

    /** Whether it has a usual name such as {@code error}, under which a record with no value is a success. */
    public boolean listsOnlyFailures() {
        return sense == Sense.FAILURE && rank() != Role.UNRANKED;
    }

    public String name() {
        return name;
    }

    public Outcome judge(String cell) {
        String value = tidy(cell);
        if (ABSENT.contains(value)) {
            return Outcome.ANSWERED;
        }
        boolean isFlag = sense != Sense.NEUTRAL || !StatusCodes.isSmallNumber(value);
        if (isFlag && (YES.contains(value) || NO.contains(value))) {
            return YES.contains(value) == (sense == Sense.FAILURE) ? Outcome.FAILED : Outcome.ANSWERED;
        } else if (holdsHttp && value.matches("0+|-1")) {
            // Proxies and clients log this where no response came.
            return Outcome.FAILED;
        }
        Outcome outcome = StatusCodes.judge(value);
        return outcome == Outcome.UNKNOWN && sense == Sense.FAILURE ? Outcome.FAILED : outcome;
    }

    private boolean isPlainlyStatus() {
        if (rank() == Role.UNRANKED) {
            return holdsPlainStatuses();
        } else if (sense == Sense.FAILURE) {
            // An error with decimals is a measurement.
            return values.stream().noneMatch(FRACTION.asMatchPredicate());
        }
        return share(this::isKnown) >= KNOWN_SHARE && (sense == Sense.SUCCESS || !holdsNumberedStates());
    }

    /** Under a name such as {@code status}, true may as well mean "active". */
    private boolean isKnown(String value) {
        boolean unclearFlag = sense == Sense.NEUTRAL
                && !StatusCodes.isSmallNumber(value)
                && (YES.contains(value) || NO.contains(value));
        return !unclearFlag && !UNUSED_HTTP.matcher(value).matches() && judge(value) != Outcome.UNKNOWN;
    }

    /** States are often numbered too. Small numbers are gRPC's if the name says so, or if most are its OK. */
    private boolean holdsNumberedStates() {
        return isMost(StatusCodes::isSmallNumber)
                && !isMost(NO::contains)
                && !CODE_NAME.matcher(Role.spelling(name)).matches();
    }

    /** With no help from the name, most must be a plain success, and a lone 200 might be a size or a limit. */
    private boolean holdsPlainStatuses() {
        return isMost(value -> value.matches("ok|success|200( ok)?"))
                && share(value -> isKnown(value) && !StatusCodes.isSmallNumber(value)) == 1
                && values.stream().anyMatch(value -> value.matches("\\D.*|200 ok|30[124]|40[134]|429|50[234]"));
    }

    /** A nested field may go by the last part of its path. */
    private int rank() {
        return Math.min(Role.STATUS.rank(name), Role.STATUS.rank(lastPart(name)));
    }

    private boolean isMost(Predicate<String> test) {
        return 2 * share(test) > 1;
    }

    private double share(Predicate<String> test) {
        return (double) values.stream().filter(test).count() / Math.max(1, values.size());
    }

    private static String lastPart(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static String tidy(String cell) {
        return cell.strip().toLowerCase(Locale.ROOT);
    }
}

package dev.keyheat.ingest.internal.columns;

import dev.keyheat.access.Role;
import dev.keyheat.access.internal.time.TimeNumbers;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.internal.format.FirstRecords;
import dev.keyheat.ingest.internal.time.TimeStyle;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the columns of the time and the date by what they hold, where no name or option settles them. */
record TimeColumnSearch(FirstRecords firstRecords, ColumnContents contents, AssignedRoles roles) {
    /** With no header, a first column that counts up is the time only among so many. Of two, it may be the key. */
    private static final int FEWEST_COLUMNS_WITH_TIME = 3;

    private static final Pattern TIME_LIKE = Pattern.compile(".*(time|hms|hhmm).*|tm");

    void chooseTime() {
        List<Integer> dated = roles.unassigned(column -> firstRecords.mostly(column, TimeStyle::isDate));
        List<Integer> spelt = dated.stream()
                .filter(column -> !firstRecords.mostly(column, TimeNumbers::isNumber))
                .toList();
        List<Integer> ofDay = roles.unassigned(column -> firstRecords.mostly(column, TimeStyle::isTimeOfDay));
        if (ofDay.isEmpty() && spelt.stream().allMatch(contents::holdsDateAlone)) {
            ofDay = roles.unassigned(column -> column > 0
                    && contents.holdDateAndDigits(column - 1, column)
                    && (firstRecords.kind() == FirstRecords.Kind.POSITIONS
                            || TIME_LIKE.matcher(roles.spelling(column)).matches()));
        }
        List<Integer> found = spelt.isEmpty() ? dated : spelt;
        if (ofDay.size() == 1 && found.stream().allMatch(contents::holdsDateAlone)) {
            found = ofDay;
        }
        if (found.isEmpty()
                && firstRecords.kind() == FirstRecords.Kind.POSITIONS
                && firstRecords.names().size() >= FEWEST_COLUMNS_WITH_TIME) {
            found = roles.unassigned(column -> column == 0 && contents.countsUp(column));
        }
        if (found.isEmpty()) {
            // A column that goes by the name is read even so: its bad lines then show what is wrong with it.
            found = roles.unassigned(column -> roles.rank(Role.TIME, column) != Role.UNRANKED);
        }
        if (found.size() == 1) {
            roles.assign(Role.TIME, found.get(0));
        } else if (found.isEmpty()) {
            roles.ask(
                    ReadOption.TIME_COLUMN,
                    "No column is plainly the time. With none, line order is the clock.",
                    roles.unassigned(column -> firstRecords.mostly(column, TimeNumbers::isNumber)));
        } else {
            roles.askWhich(Role.TIME, found);
        }
    }

    void chooseDate() {
        Integer time = roles.columns().get(Role.TIME);
        if (time == null) {
            return;
        }
        boolean spelt = firstRecords.mostly(time, TimeStyle::isTimeOfDay);
        roles.assignDate(roles
                .unassigned(
                        column -> spelt ? contents.holdsDateAlone(column) : contents.holdDateAndDigits(column, time))
                .stream()
                .min(Comparator.comparingInt(column -> Math.abs(column - time)))
                .orElse(-1));
    }
}

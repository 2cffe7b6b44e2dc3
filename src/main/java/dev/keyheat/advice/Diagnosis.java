package dev.keyheat.advice;

import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.List;
import java.util.function.Function;

/**
 * A finding that has no fixes yet, since they take replays, and the way to get them.
 *
 * @param blamed the keys whose load causes it, which are left out when fixes for another hotspot are compared
 */
record Diagnosis(Finding finding, List<KeyRange> blamed, Function<FixSearch, List<Fix>> remedy) {
    static Diagnosis of(Finding finding, Function<FixSearch, List<Fix>> remedy) {
        return new Diagnosis(finding, List.of(), remedy);
    }

    /** One that calls for no change. */
    static Diagnosis of(Finding finding) {
        return of(finding, search -> List.of());
    }

    /** How much of the log it is about, by which equally severe findings are ordered. */
    long blamedRecords(AccessIndex index) {
        return blamed.stream().mapToLong(keys -> Sample.records(index, keys)).sum();
    }

    static boolean anyIs(List<Diagnosis> diagnoses, Severity severity) {
        return diagnoses.stream().anyMatch(diagnosis -> diagnosis.finding.severity() == severity);
    }
}

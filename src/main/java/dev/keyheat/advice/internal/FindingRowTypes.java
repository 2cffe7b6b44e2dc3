package dev.keyheat.advice.internal;

import dev.keyheat.advice.Finding;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells which row type a finding is about. */
public final class FindingRowTypes {
    private FindingRowTypes() {}

    /** None for a finding about the whole table, or about keys of several row types. */
    public static Optional<RowType> of(Finding finding, TableSchema table) {
        List<RowType> types = finding.regions().stream()
                .flatMap(region -> Stream.of(
                        table.at(region.keys().from()), table.at(region.keys().to() - 1)))
                .distinct()
                .toList();
        boolean aboutTimes = Diagnosis.ABOUT_TIMES.contains(finding.kind());
        return Optional.of(types.get(0))
                .filter(type -> types.size() == 1
                        && (!aboutTimes
                                || table.holding(finding.extent().keys()).isPresent()));
    }
}

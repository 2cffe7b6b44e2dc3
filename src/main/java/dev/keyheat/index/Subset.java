package dev.keyheat.index;

import dev.keyheat.access.Progress;
import dev.keyheat.index.internal.KeySlices;
import dev.keyheat.index.internal.columns.Columns;
import dev.keyheat.index.internal.columns.ColumnsSubset;
import dev.keyheat.index.internal.filter.KeptRecords;
import dev.keyheat.index.internal.filter.RecordTest;
import dev.keyheat.index.internal.rows.TableMetadata;
import dev.keyheat.index.internal.rows.Totals;
import dev.keyheat.index.internal.sort.PhaseProgress;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Some of an index's records, picked out in two passes and with no sort. */
record Subset(Columns columns, TableMetadata table) {
    /** None if the test keeps no record of those keys. */
    static Optional<Subset> of(AccessIndex index, KeyRange keys, Supplier<RecordTest> tests, Progress progress) {
        TableMetadata table = index.metadata();
        PhaseProgress testing = new PhaseProgress(
                progress, "Filtering", (long) index.firstRecord(keys.to()) - index.firstRecord(keys.from()));
        List<KeptRecords> slices = KeySlices.map(
                index,
                keys,
                slice -> new KeptRecords(
                        Columns.of(index), table.totals(), slice.from(), slice.to(), tests.get(), testing));
        Totals totals = Totals.ofPartOf(table.totals());
        slices.stream()
                .map(KeptRecords::totals)
                .filter(slice -> slice.records() > 0)
                .forEach(totals::add);
        if (totals.records() == 0) {
            return Optional.empty();
        }
        Columns columns = ColumnsSubset.of(
                Columns.of(index), slices.stream().map(KeptRecords::part).toList(), totals, index.budget(), progress);
        return Optional.of(
                new Subset(columns, new TableMetadata(table.name(), table.number(), totals, table.columnNames())));
    }
}

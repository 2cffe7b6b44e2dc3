package dev.keyheat.ingest.internal.format;

import dev.keyheat.access.LogInfo;
import dev.keyheat.access.SkippedLines;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What all the workers together found in a log, apart from the accesses themselves.
 *
 * @param namesOperations whether any access said what it did
 */
public record ReadTotals(long accepted, SkippedLines skipped, boolean namesOperations, List<String> warnings) {
    private static final CountedWarning NO_OPERATION =
            new CountedWarning("Counted %s with no operation among the reads.", "record");

    public static ReadTotals of(List<ReaderOutput> outputs) {
        long accepted = outputs.stream().mapToLong(ReaderOutput::accepted).sum();
        long unnamed =
                outputs.stream().mapToLong(ReaderOutput::withoutOperation).sum();
        boolean namesOperations = accepted > unnamed;
        List<String> warnings = new ArrayList<>();
        if (unnamed > 0) {
            warnings.add(namesOperations ? NO_OPERATION.text(unnamed) : LogInfo.NO_OPERATIONS);
        }
        Map<CountedWarning, Long> counts = new TreeMap<>(Comparator.comparing(CountedWarning::sentence));
        outputs.forEach(output -> output.addWarningsTo(counts));
        counts.forEach((warning, count) -> warnings.add(warning.text(count)));
        return new ReadTotals(accepted, skippedLines(outputs), namesOperations, warnings);
    }

    private static SkippedLines skippedLines(List<ReaderOutput> outputs) {
        return new SkippedLines(
                outputs.stream().mapToLong(ReaderOutput::skipped).sum(),
                outputs.stream()
                        .flatMap(output -> output.skips().stream())
                        .sorted(Comparator.comparingInt(ReaderOutput.Skip::fileNumber)
                                .thenComparingLong(skip -> skip.line().number()))
                        .limit(ReaderOutput.SKIPS_KEPT)
                        .map(ReaderOutput.Skip::line)
                        .toList());
    }
}

package dev.keyheat.advice.internal.sample;

import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Whether those who read rows could find them under a key that holds a column. */
final class Readers {
    private static final int READS_LOOKED_AT = 100;
    private static final int RECORDS_A_ROW = 32;

    private final AccessIndex index;
    private final AccessIndex.Reader reader;

    private Readers(AccessIndex index, String column) {
        this.index = index;
        reader = index.reader(List.of(column));
    }

    /** Whether most reads of written rows have a value in the column that no write of their row has. */
    static boolean lack(String column, AccessIndex index, List<SampledRecord> draws) {
        Readers readers = new Readers(index, column);
        List<SampledRecord> reads = draws.stream()
                .filter(draw -> draw.operation() == Operation.READ)
                .toList();
        List<Boolean> misses = Sampling.spread(reads, READS_LOOKED_AT).stream()
                .flatMap(read -> readers.misses(read).stream())
                .toList();
        return Sampling.share(misses, miss -> miss) > 0.5;
    }

    /** None where the read or the row's writes have no value. */
    private Optional<Boolean> misses(SampledRecord read) {
        // A row's first records hold the write that made it, which a sample of a much-read row would miss.
        int first = index.firstRecord(read.rank());
        Set<RowKey> written = IntStream.range(
                        first, Math.min(first + RECORDS_A_ROW, index.firstRecord(read.rank() + 1)))
                .filter(record -> index.operation(record) == Operation.WRITE)
                .mapToObj(record -> valueOf(read.rank(), record))
                .flatMap(Optional::stream)
                .collect(Collectors.toSet());
        return valueOf(read.rank(), read.record())
                .filter(value -> !written.isEmpty())
                .map(value -> !written.contains(value));
    }

    private Optional<RowKey> valueOf(int rank, int record) {
        FurtherColumns further = reader.read(rank, record).columns();
        return further.size() == 0 ? Optional.empty() : Optional.of(Sample.valueAt(further, 0));
    }
}

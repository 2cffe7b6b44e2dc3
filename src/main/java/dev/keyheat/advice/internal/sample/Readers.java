package dev.keyheat.advice.internal.sample;

import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whether those who read rows could find them under a key that holds a column. */
public final class Readers {
    private static final int READS_LOOKED_AT = 100;
    private static final int RECORDS_A_ROW = 32;

    /** A row changes its state only a few times in its life, so a short log sees it in few of them. */
    private static final double CHANGING = 0.05;

    /** Fewer reads than this may be somebody looking into a table that is otherwise only written and scanned. */
    private static final double SHARE_OF_A_QUERY = 0.1;

    private final AccessIndex index;
    private final AccessIndex.Reader reader;

    private Readers(AccessIndex index, String column) {
        this.index = index;
        reader = index.reader(List.of(column));
    }

    /** Whether most reads of written rows, or most deletes, have a value in the column that no write of their row has. */
    static boolean lack(String column, AccessIndex index, List<SampledRecord> draws) {
        Readers readers = new Readers(index, column);
        return Stream.of(Operation.READ, Operation.DELETE)
                .map(operation -> some(operation, draws).stream()
                        .flatMap(request -> readers.misses(request).stream())
                        .toList())
                .anyMatch(misses -> Sampling.share(misses, miss -> miss) > 0.5);
    }

    /** Whether point reads are a query of these rows, and mostly come with no value in the column. */
    public static boolean omit(String column, AccessIndex index, List<SampledRecord> draws) {
        Readers readers = new Readers(index, column);
        return readSingleRows(draws)
                && Sampling.share(
                                some(Operation.READ, draws),
                                read -> readers.valueOf(read.rank(), read.record())
                                        .isEmpty())
                        > 0.5;
    }

    /** Whether point reads are enough of some accesses to be a query that their key is for. */
    public static boolean readSingleRows(List<SampledRecord> draws) {
        return Sampling.share(draws, draw -> draw.operation() == Operation.READ) >= SHARE_OF_A_QUERY;
    }

    private static List<SampledRecord> some(Operation operation, List<SampledRecord> draws) {
        return Sampling.spread(
                draws.stream().filter(draw -> draw.operation() == operation).toList(), READS_LOOKED_AT);
    }

    /** Whether a good many of the rows that are written more than once have several values in the column. */
    public static boolean findItChanged(String column, AccessIndex index, List<SampledRecord> draws) {
        Readers readers = new Readers(index, column);
        List<List<RowKey>> rows = Sampling.spread(draws, READS_LOOKED_AT).stream()
                .map(draw -> readers.written(draw.rank()))
                .filter(values -> values.size() > 1)
                .toList();
        return Sampling.share(rows, values -> Set.copyOf(values).size() > 1) >= CHANGING;
    }

    /** None where the read or the row's writes have no value. */
    private Optional<Boolean> misses(SampledRecord read) {
        List<RowKey> written = written(read.rank());
        return valueOf(read.rank(), read.record())
                .filter(value -> !written.isEmpty())
                .map(value -> !written.contains(value));
    }

    /** A row's first records hold the write that made it, which a sample of a much-read row would miss. */
    private List<RowKey> written(int rank) {
        int first = index.firstRecord(rank);
        return IntStream.range(first, Math.min(first + RECORDS_A_ROW, index.firstRecord(rank + 1)))
                .filter(record -> index.operation(record) == Operation.WRITE)
                .mapToObj(record -> valueOf(rank, record))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<RowKey> valueOf(int rank, int record) {
        FurtherColumns further = reader.read(rank, record).columns();
        return further.size() == 0 ? Optional.empty() : Optional.of(Sample.valueAt(further, 0));
    }
}

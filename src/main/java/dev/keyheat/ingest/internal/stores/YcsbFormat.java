package dev.keyheat.ingest.internal.stores;

import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Scan;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.bytes.WordCache;
import dev.keyheat.ingest.internal.files.FileStart;
import dev.keyheat.ingest.internal.format.FieldCursor;
import dev.keyheat.ingest.internal.format.LineReader;
import dev.keyheat.ingest.internal.format.LogFormat;
import dev.keyheat.ingest.internal.format.OperationWords;
import dev.keyheat.ingest.internal.format.ReadPlan;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What YCSB prints with its BasicDB binding. It has no times, so line order is the clock. */
public final class YcsbFormat implements LogFormat {
    private static final Pattern LINE = Pattern.compile(
            "\\*+ properties \\*+|(READ|UPDATE|INSERT) \\S+ \\S+ \\[|SCAN \\S+ \\S+ \\d+ \\[|DELETE usertable \\S+$");
    /** The properties, the summary, and what the client says on standard error. */
    private static final Pattern STATUS_LINE = Pattern.compile(
            "\\*{5}|\"[^\"]*\"=\"|\\[[A-Z_a-z0-9%-]+], |Command line:|YCSB Client"
                    + "|Loading workload|Starting test|DBWrapper:|\\d{4}-\\d\\d-\\d\\d \\S+ \\d+ sec:|\\S*java(\\.exe)? .*-cp ");

    @Override
    public String name() {
        return "ycsb";
    }

    @Override
    public boolean recognises(FileStart fileStart) {
        return fileStart.anyStartsWith(LINE);
    }

    @Override
    public ReadPlan readPlan(FileStart fileStart, ReadOptions options, List<String> earlierHeader) {
        return ReadPlan.ofLines(Clock.LINE_ORDER, Placement.RANGE, Operations::new);
    }

    private static final class Operations extends LineReader {
        private final FieldCursor fields = new FieldCursor(' ', "a YCSB operation");
        private final WordCache<String> tables = new WordCache<>(name -> name);
        private final WordCache<Optional<Operation>> operations = new WordCache<>(word ->
                word.matches("READ|SCAN|UPDATE|INSERT|DELETE") ? OperationWords.exactly(word) : Optional.empty());

        Operations(ReaderOutput output) {
            super(output);
        }

        @Override
        protected void line(byte[] bytes, int from, int to) {
            Operation operation =
                    fields.start(bytes, from, to).next().in(operations).orElse(null);
            if (operation == null) {
                if (!STATUS_LINE.matcher(ByteScan.text(bytes, from, to)).lookingAt()) {
                    throw new BadLine("it is not a YCSB operation");
                }
                return;
            }
            Access access = output.start(output.accepted(), operation)
                    .table(fields.next().in(tables));
            access.key(bytes, fields.next().from(), fields.to() - fields.from());
            if (operation == Operation.SCAN) {
                access.scan(new Scan(null, fields.next().number(), Access.UNKNOWN, ""));
            }
            if (access.keyLength() == 0 || (operation != Operation.DELETE && !fields.hasNext())) {
                throw new BadLine("the operation is cut short");
            }
            output.accept(access);
        }
    }
}

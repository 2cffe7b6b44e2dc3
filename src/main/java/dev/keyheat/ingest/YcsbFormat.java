package dev.keyheat.ingest;

import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Scan;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What YCSB prints with its BasicDB binding. It has no times, so line order is the clock. */
final class YcsbFormat implements LogFormat {
    private static final Pattern LINE = Pattern.compile(
            "\\*+ properties \\*+|(READ|UPDATE|INSERT) \\S+ \\S+ \\[|SCAN \\S+ \\S+ \\d+ \\[|DELETE usertable \\S+$");
    /** The properties, the summary, and what the client says on standard error. */
    private static final Pattern CHATTER = Pattern.compile(
            "\\*{5}|\"[^\"]*\"=\"|\\[[A-Z_a-z0-9%-]+], |Command line:|YCSB Client"
                    + "|Loading workload|Starting test|DBWrapper:|\\d{4}-\\d\\d-\\d\\d \\S+ \\d+ sec:|\\S*java(\\.exe)? .*-cp ");

    @Override
    public String name() {
        return "ycsb";
    }

    @Override
    public boolean recognises(Head head) {
        return head.anyStartsWith(LINE);
    }

    @Override
    public Layout layout(Head head, ReadOptions options, List<String> earlierHeader) {
        return Layout.ofLines(Clock.LINE_ORDER, Placement.RANGE, Operations::new);
    }

    private static final class Operations extends LineReader {
        private final Words words = new Words(' ', "a YCSB operation");
        private final WordCache<String> tables = new WordCache<>(name -> name);
        private final WordCache<Optional<Operation>> operations = new WordCache<>(word ->
                word.matches("READ|SCAN|UPDATE|INSERT|DELETE") ? OperationWords.exactly(word) : Optional.empty());

        Operations(Outlet outlet) {
            super(outlet);
        }

        @Override
        void line(byte[] bytes, int from, int to) {
            Operation operation =
                    words.start(bytes, from, to).next().in(operations).orElse(null);
            if (operation == null) {
                if (!CHATTER.matcher(ByteScan.text(bytes, from, to)).lookingAt()) {
                    throw new BadLine("it is not a YCSB operation");
                }
                return;
            }
            Access access = outlet.start(outlet.accepted(), operation)
                    .table(words.next().in(tables));
            access.key(bytes, words.next().from(), words.to() - words.from());
            if (operation == Operation.SCAN) {
                access.scan(new Scan(null, words.next().number(), Access.UNKNOWN, ""));
            }
            if (access.keyLength() == 0 || (operation != Operation.DELETE && !words.hasNext())) {
                throw new BadLine("the operation is cut short");
            }
            outlet.accept(access);
        }
    }
}

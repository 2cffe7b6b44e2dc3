package dev.keyheat.ingest;

import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** IBM's object store traces: {@code ms REST.OP.OBJECT id [size [start end]]}. */
final class IbmFormat extends LineFormat {
    private static final Pattern LINE = Pattern.compile("\\d+ REST\\.[A-Z]+\\.OBJECT \\S");

    IbmFormat() {
        super("ibm", LINE, Clock.RELATIVE, Placement.HASH);
    }

    @Override
    LineReader reader(Outlet outlet, ReadOptions options) {
        return new Requests(outlet);
    }

    private static final class Requests extends LineReader {
        private final Words words = new Words(' ', "an IBM trace");
        private final WordCache<Operation> operations = new WordCache<>(OperationWords::required);

        Requests(Outlet outlet) {
            super(outlet);
        }

        @Override
        void line(byte[] bytes, int from, int to) {
            long time = words.start(bytes, from, to).next().time(TimeUnit.MILLISECONDS);
            Operation operation = words.next().in(operations);
            // A HEAD logs the object's size, and moves none of it.
            boolean moves = !words.is("REST.HEAD.OBJECT") && operation != Operation.DELETE;
            Access access =
                    outlet.start(time, operation).key(bytes, words.next().from(), words.to() - words.from());
            if (access.keyLength() == 0) {
                throw new BadLine("the key is missing");
            }
            long size = words.hasNext() ? words.next().number() : Access.UNKNOWN;
            if (words.hasNext()) {
                long first = words.next().number();
                size = Math.max(0, words.next().number() - first + 1);
            }
            outlet.accept(access.bytes(moves ? size : Access.UNKNOWN));
        }
    }
}

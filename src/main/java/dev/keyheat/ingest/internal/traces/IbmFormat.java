package dev.keyheat.ingest.internal.traces;

import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.WordCache;
import dev.keyheat.ingest.internal.format.FieldCursor;
import dev.keyheat.ingest.internal.format.LineFormat;
import dev.keyheat.ingest.internal.format.LineReader;
import dev.keyheat.ingest.internal.format.OperationWords;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** IBM's object store traces: {@code ms REST.OP.OBJECT id [size [start end]]}. */
public final class IbmFormat extends LineFormat {
    private static final Pattern LINE = Pattern.compile("\\d+ REST\\.[A-Z]+\\.OBJECT \\S");

    public IbmFormat() {
        super("ibm", LINE, Clock.RELATIVE, Placement.HASH);
    }

    @Override
    protected LineReader reader(ReaderOutput output, ReadOptions options) {
        return new Requests(output);
    }

    private static final class Requests extends LineReader {
        private final FieldCursor fields = new FieldCursor(' ', "an IBM trace");
        private final WordCache<Operation> operations = new WordCache<>(OperationWords::required);

        Requests(ReaderOutput output) {
            super(output);
        }

        @Override
        protected void line(byte[] bytes, int from, int to) {
            long time = fields.start(bytes, from, to).next().time(TimeUnit.MILLISECONDS);
            Operation operation = fields.next().in(operations);
            // A HEAD logs the object's size, and moves none of it.
            boolean moves = !fields.is("REST.HEAD.OBJECT") && operation != Operation.DELETE;
            Access access =
                    output.start(time, operation).key(bytes, fields.next().from(), fields.to() - fields.from());
            if (access.keyLength() == 0) {
                throw new BadLine("the key is missing");
            }
            long size = fields.hasNext() ? fields.next().number() : Access.UNKNOWN;
            if (fields.hasNext()) {
                long first = fields.next().number();
                size = Math.max(0, fields.next().number() - first + 1);
            }
            output.accept(access.bytes(moves ? size : Access.UNKNOWN));
        }
    }
}

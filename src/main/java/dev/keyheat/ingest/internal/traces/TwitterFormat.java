package dev.keyheat.ingest.internal.traces;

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

/** Twitter's cache traces: {@code seconds,key,key_size,value_size,client_id,op,ttl} with no header. */
public final class TwitterFormat extends LineFormat {
    private static final Pattern LINE = Pattern.compile(
            "\\d{1,8},.+,\\d+,\\d+,\\d+,(gets?|set|add|replace|cas|append|prepend|delete|incr|decr),-?\\d+\\s*$");
    private static final int FIELDS_AFTER_KEY = 5;

    public TwitterFormat() {
        super("twitter", LINE, Clock.RELATIVE, Placement.HASH);
    }

    @Override
    protected LineReader reader(ReaderOutput output, ReadOptions options) {
        return new Requests(output);
    }

    private static final class Requests extends LineReader {
        private final FieldCursor fields = new FieldCursor(',', "a Twitter trace");
        private final WordCache<Operation> operations = new WordCache<>(OperationWords::required);

        Requests(ReaderOutput output) {
            super(output);
        }

        @Override
        protected void line(byte[] bytes, int from, int to) {
            long time = fields.start(bytes, from, to).next().time(TimeUnit.SECONDS);
            int key = fields.to() + 1;
            // A key may hold commas, so its end is found from the right.
            int keyEnd = to;
            for (int commas = 0; commas < FIELDS_AFTER_KEY; commas += bytes[keyEnd] == ',' ? 1 : 0) {
                if (--keyEnd <= key) {
                    throw new BadLine("it has too few fields for a Twitter trace");
                }
            }
            long size = fields.start(bytes, keyEnd + 1, to).next().next().number();
            Operation operation = fields.next().next().in(operations);
            output.accept(
                    output.start(time, operation).key(bytes, key, keyEnd - key).bytes(size));
        }
    }
}

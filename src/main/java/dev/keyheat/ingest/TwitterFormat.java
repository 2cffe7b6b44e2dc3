package dev.keyheat.ingest;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Twitter's cache traces: {@code seconds,key,key_size,value_size,client_id,op,ttl} with no header. */
final class TwitterFormat extends LineFormat {
    private static final Pattern LINE = Pattern.compile(
            "\\d{1,8},.+,\\d+,\\d+,\\d+,(gets?|set|add|replace|cas|append|prepend|delete|incr|decr),-?\\d+\\s*$");
    private static final int FIELDS_AFTER_KEY = 5;

    TwitterFormat() {
        super("twitter", LINE, Clock.RELATIVE, Placement.HASH);
    }

    @Override
    LineReader reader(Outlet outlet, ReadOptions options) {
        return new Requests(outlet);
    }

    private static final class Requests extends LineReader {
        private final Words words = new Words(',', "a Twitter trace");
        private final WordCache<Operation> operations = new WordCache<>(OperationWords::required);

        Requests(Outlet outlet) {
            super(outlet);
        }

        @Override
        void line(byte[] bytes, int from, int to) {
            long time = words.start(bytes, from, to).next().time(TimeUnit.SECONDS);
            int key = words.to() + 1;
            // A key may hold commas, so its end is found from the right.
            int keyEnd = to;
            for (int commas = 0; commas < FIELDS_AFTER_KEY; commas += bytes[keyEnd] == ',' ? 1 : 0) {
                if (--keyEnd <= key) {
                    throw new BadLine("it has too few fields for a Twitter trace");
                }
            }
            long size = words.start(bytes, keyEnd + 1, to).next().next().number();
            Operation operation = words.next().next().in(operations);
            outlet.accept(
                    outlet.start(time, operation).key(bytes, key, keyEnd - key).bytes(size));
        }
    }
}

package dev.keyheat.ingest;

import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** CloudPhysics block traces: {@code version,time,op,size,lbn}, with SCSI operation codes. The block is the key. */
final class CloudPhysicsFormat implements LogFormat {
    private static final String HEADER = "version,time,op,size,lbn";

    @Override
    public String name() {
        return "cloudphysics";
    }

    @Override
    public boolean recognises(Head head) {
        return head.lines().get(0).strip().equals(HEADER);
    }

    @Override
    public Layout layout(Head head, ReadOptions options, List<String> earlierHeader) {
        return Layout.ofLines(Clock.RELATIVE, Placement.RANGE, Requests::new);
    }

    private static final class Requests extends LineReader {
        private final Words words = new Words(',', "a CloudPhysics trace");
        // The 6, 10, 12 and 16 byte forms of READ and WRITE.
        private final WordCache<Operation> operations = new WordCache<>(code -> switch (code.toLowerCase(Locale.ROOT)) {
            case "8", "08", "28", "a8", "88" -> Operation.READ;
            case "a", "0a", "2a", "aa", "8a" -> Operation.WRITE;
            default -> throw new BadLine(BadLine.quote(code) + " is not a SCSI read or write");
        });

        Requests(Outlet outlet) {
            super(outlet);
        }

        @Override
        void line(byte[] bytes, int from, int to) {
            if (ByteScan.startsWith(bytes, from, to, HEADER)) {
                return;
            }
            long time = words.start(bytes, from, to).next().next().time(TimeUnit.SECONDS);
            Access access = outlet.start(time, words.next().in(operations))
                    .bytes(words.next().number());
            int block = words.next().from();
            int end = ByteScan.skipDigits(bytes, block, words.to());
            if (end == block || ByteScan.skipBlanks(bytes, end, words.to()) < words.to()) {
                throw new BadLine("the block is not a number");
            }
            outlet.accept(access.key(bytes, block, end - block));
        }
    }
}

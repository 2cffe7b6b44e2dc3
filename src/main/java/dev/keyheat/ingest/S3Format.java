package dev.keyheat.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Amazon S3's server access logs. The bucket is the table. */
final class S3Format extends LineFormat {
    private static final Pattern LINE = Pattern.compile("\\S+ \\S+ \\[[^\\]]+] \\S+ \\S+ \\S+ [A-Z0-9]+\\.[A-Z]\\S* ");
    /** Quotes in the request are not escaped, so its end is known only by the numbers that follow. */
    private static final Pattern NUMBERS =
            Pattern.compile("(?:\"|^-) (?:\\d{3}|-) \\S+ (\\d{1,15}|-) (\\d{1,15}|-) (\\d{1,12}|-) (?:\\d+|-)(?: |$)");

    private static final Note NO_KEY = new Note("Left out %s on a bucket as a whole.", "operation");

    /** What an operation's name tells. Those that S3 or a batch carries out have their keys encoded once, not twice. */
    private record Kind(Operation operation, boolean encodedTwice) {
        static Kind of(String name) {
            if (!name.matches("[A-Z0-9]+\\.[A-Z].*")) {
                throw new BadLine(BadLine.quote(name) + " is not an S3 operation");
            }
            Operation operation = switch (name.split("\\.", -1)[1]) {
                case "GET", "HEAD", "OPTIONS" -> Operation.READ;
                case "DELETE", "EXPIRE" -> name.endsWith(".OBJECT") ? Operation.DELETE : Operation.WRITE;
                default -> name.endsWith("_GET") || name.endsWith(".SELECT") ? Operation.READ : Operation.WRITE;
            };
            return new Kind(operation, !name.startsWith("BATCH.") && !name.startsWith("S3."));
        }
    }

    S3Format() {
        super("s3", LINE, Clock.WALL, Placement.RANGE);
    }

    @Override
    LineReader reader(Outlet outlet, ReadOptions options) {
        return new Requests(outlet, options);
    }

    private static final class Requests extends LineReader {
        private final BracketedTimes times;
        private final Words words = new Words(' ', "an S3 record");
        private final WordCache<String> buckets = new WordCache<>(name -> name);
        private final WordCache<Kind> kinds = new WordCache<>(Kind::of);
        private final KeyDecoder key = new KeyDecoder();

        Requests(Outlet outlet, ReadOptions options) {
            super(outlet);
            times = new BracketedTimes(options, outlet);
        }

        @Override
        void line(byte[] bytes, int from, int to) {
            String bucket = words.start(bytes, from, to).next().next().in(buckets);
            int open = words.next().from();
            int close = ByteScan.indexOf(bytes, open, to, ']');
            if (close == to || bytes[open] != '[') {
                throw new BadLine("its third field is not a [time]");
            }
            long time = times.parse(bytes, open + 1, close);
            Kind kind = words.start(bytes, close + 2, to)
                    .next()
                    .next()
                    .next()
                    .next()
                    .in(kinds);
            words.next();
            int rest = Math.min(words.to() + 1, to);
            Matcher numbers = NUMBERS.matcher(new String(bytes, rest, to - rest, ISO_8859_1));
            if (!numbers.find()) {
                throw new BadLine("the record is cut short: no status and sizes follow its request");
            }
            if (words.is("-")) {
                outlet.note(NO_KEY);
                return;
            }
            key.set(bytes, words.from(), words.to()).urlDecode(!kind.encodedTwice());
            if (kind.encodedTwice()) {
                key.urlDecode(false);
            }
            outlet.accept(key.into(outlet.start(time, kind.operation()))
                    .table(bucket)
                    .bytes(number(numbers.group(kind.operation() == Operation.WRITE ? 2 : 1), 1))
                    .latencyMicros(number(numbers.group(3), 1_000)));
        }

        private static long number(String field, int scale) {
            return field.equals("-") ? Access.UNKNOWN : scale * Long.parseLong(field);
        }
    }
}

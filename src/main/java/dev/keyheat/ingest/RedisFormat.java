package dev.keyheat.ingest;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The output of Redis's MONITOR. A command gives one access for each of its keys. */
final class RedisFormat implements LogFormat {
    private static final Pattern LINE =
            Pattern.compile("\\s*\\+?\\d{9,11}\\.\\d{1,9} (\\[\\d+ .*?] |\\(db \\d+\\) )?\"");
    private static final Note KEYLESS = new Note("Left out %s with no key, such as PING or SELECT.", "command");
    private static final Note SCRIPT = new Note("Counted the commands run by %s, not the call itself.", "script call");
    private static final Note DATABASES = new Note(
            "Mixed in %s from databases other than the first one seen. To keep them apart, set --table-column db.",
            "key");

    @Override
    public String name() {
        return "redis";
    }

    @Override
    public boolean recognises(Head head) {
        return head.mostlyStartsWith(LINE) || head.lines().equals(List.of("OK"));
    }

    @Override
    public boolean takes(ReadOption option) {
        return option.suitsAnyFormat() || option == ReadOption.TABLE_COLUMN;
    }

    @Override
    public Layout layout(Head head, ReadOptions options, List<String> earlierHeader) {
        boolean apart =
                options.get(ReadOption.TABLE_COLUMN).filter("db"::equals).isPresent();
        String first = head.lines().stream()
                .map(LINE::matcher)
                .filter(Matcher::lookingAt)
                .map(line -> line.group(1) == null ? "0" : line.group(1).replaceFirst("\\D*(\\d+).*", "$1"))
                .findFirst()
                .orElse("0");
        return Layout.ofLines(Clock.WALL, Placement.HASH, outlet -> new Commands(outlet, apart, first));
    }

    private static final class Commands extends LineReader {
        private final boolean databasesApart;
        private final String firstDatabase;
        private final TimeParser times = new TimeParser(TimeStyle.EPOCH_SECONDS, note -> {});
        private final WordCache<RedisCommand> commands = new WordCache<>(RedisCommand::named);
        private final WordCache<String> databases = new WordCache<>(number -> number);
        private final Fields arguments = new Fields();
        private final KeyDecoder key = new KeyDecoder();
        private final RedisCommand.Keys keys = this::accept;
        private long time;
        private String database = "0";

        Commands(Outlet outlet, boolean databasesApart, String firstDatabase) {
            super(outlet);
            this.databasesApart = databasesApart;
            this.firstDatabase = firstDatabase;
        }

        @Override
        void line(byte[] bytes, int from, int to) {
            int start = bytes[from] == '+' ? from + 1 : from;
            if (ByteScan.startsWith(bytes, start, to, "OK") && ByteScan.skipBlanks(bytes, start + 2, to) == to) {
                return;
            }
            int timeEnd = ByteScan.indexOf(bytes, start, to, ' ');
            int quote = ByteScan.indexOf(bytes, timeEnd, to, '"');
            if (quote == to || !ByteScan.isDigit(bytes[start])) {
                throw new BadLine("it is not a time followed by a quoted command");
            }
            time = times.parse(bytes, start, timeEnd);
            int number = timeEnd + (bytes[timeEnd + 1] == '(' ? " (db ".length() : " [".length());
            database = number < quote ? databases.get(bytes, number, ByteScan.skipDigits(bytes, number, quote)) : "0";
            split(bytes, quote, to);
            RedisCommand command = commands.get(bytes, arguments.from(0), arguments.to(0));
            long before = outlet.accepted();
            command.findKeys(arguments, keys);
            if (outlet.accepted() == before) {
                outlet.note(command.equals(RedisCommand.SCRIPT) ? SCRIPT : KEYLESS);
            }
        }

        private void split(byte[] bytes, int from, int to) {
            arguments.start(bytes);
            for (int at = from; at < to; ) {
                int end = ByteScan.indexOfEither(bytes, at + 1, to, '"', '\\');
                while (end < to && bytes[end] == '\\') {
                    end = ByteScan.indexOfEither(bytes, end + 2, to, '"', '\\');
                }
                if (bytes[at] != '"' || end == to) {
                    throw new BadLine("an argument is cut short, or not in quotes");
                }
                arguments.add(at + 1, end);
                at = ByteScan.skipBlanks(bytes, end + 1, to);
            }
        }

        private void accept(int argument, Operation operation) {
            key.set(arguments.bytes(), arguments.from(argument), arguments.to(argument))
                    .unescape();
            outlet.accept(key.into(outlet.start(time, operation)).table(databasesApart ? database : ""));
            if (!databasesApart && !database.equals(firstDatabase)) {
                outlet.note(DATABASES);
            }
        }
    }
}

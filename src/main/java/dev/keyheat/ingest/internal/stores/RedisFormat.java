package dev.keyheat.ingest.internal.stores;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import dev.keyheat.access.internal.Store;
import dev.keyheat.access.internal.StoreChoice;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.bytes.Fields;
import dev.keyheat.ingest.internal.bytes.KeyDecoder;
import dev.keyheat.ingest.internal.bytes.WordCache;
import dev.keyheat.ingest.internal.files.FileStart;
import dev.keyheat.ingest.internal.format.CountedWarning;
import dev.keyheat.ingest.internal.format.LineReader;
import dev.keyheat.ingest.internal.format.LogFormat;
import dev.keyheat.ingest.internal.format.ReadPlan;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import dev.keyheat.ingest.internal.format.RedisCommand;
import dev.keyheat.ingest.internal.time.TimeParser;
import dev.keyheat.ingest.internal.time.TimeStyle;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The output of Redis's MONITOR. A command gives one access for each of its keys. */
public final class RedisFormat implements LogFormat {
    private static final Pattern LINE =
            Pattern.compile("\\s*\\+?\\d{9,11}\\.\\d{1,9} (\\[\\d+ .*?] |\\(db \\d+\\) )?\"");
    private static final CountedWarning KEYLESS =
            new CountedWarning("Left out %s with no key, such as PING or SELECT.", "command");
    private static final CountedWarning SCRIPT =
            new CountedWarning("Counted the commands run by %s, not the call itself.", "script call");
    /** A log may hold any number of misspelt commands, so only this many get a warning of their own. */
    private static final int MOST_UNKNOWN_NAMED = 5;

    private static final CountedWarning UNKNOWN =
            new CountedWarning("Left out %s whose keys Keyheat does not know where to find.", "further command");

    private static final CountedWarning DATABASES = new CountedWarning(
            "Mixed in %s from databases other than the first one seen. To keep them apart, set --table-column db.",
            "key");

    @Override
    public Optional<StoreChoice> store() {
        return Optional.of(StoreChoice.named(Store.REDIS));
    }

    @Override
    public String name() {
        return "redis";
    }

    @Override
    public boolean recognises(FileStart fileStart) {
        return fileStart.mostlyStartsWith(LINE) || fileStart.lines().equals(List.of("OK"));
    }

    @Override
    public boolean takes(ReadOption option) {
        return LogFormat.super.takes(option) || option == ReadOption.TABLE_COLUMN;
    }

    @Override
    public ReadPlan readPlan(FileStart fileStart, ReadOptions options, List<String> earlierHeader) {
        boolean apart =
                options.get(ReadOption.TABLE_COLUMN).filter("db"::equals).isPresent();
        String first = fileStart.lines().stream()
                .map(LINE::matcher)
                .filter(Matcher::lookingAt)
                .map(line -> line.group(1) == null ? "0" : line.group(1).replaceFirst("\\D*(\\d+).*", "$1"))
                .findFirst()
                .orElse("0");
        return ReadPlan.ofLines(Clock.WALL, Placement.HASH, output -> new Commands(output, apart, first));
    }

    private static final class Commands extends LineReader {
        private final boolean databasesApart;
        private final String firstDatabase;
        private final TimeParser times = new TimeParser(TimeStyle.EPOCH_SECONDS, warning -> {});
        private final WordCache<RedisCommand> commands = new WordCache<>(RedisCommand::named);
        private final WordCache<String> databases = new WordCache<>(number -> number);
        private final Fields arguments = new Fields();
        private final KeyDecoder key = new KeyDecoder();
        private final RedisCommand.Keys keys = this::accept;
        private final Map<String, CountedWarning> unknown = new HashMap<>();
        private long time;
        private String database = "0";

        Commands(ReaderOutput output, boolean databasesApart, String firstDatabase) {
            super(output);
            this.databasesApart = databasesApart;
            this.firstDatabase = firstDatabase;
        }

        @Override
        protected void line(byte[] bytes, int from, int to) {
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
            long before = output.accepted();
            command.findKeys(arguments, keys);
            if (command.equals(RedisCommand.UNKNOWN)) {
                output.warn(unknown(arguments.text(0).toUpperCase(Locale.ROOT)));
            } else if (output.accepted() == before) {
                output.warn(command.equals(RedisCommand.SCRIPT) ? SCRIPT : KEYLESS);
            }
        }

        private CountedWarning unknown(String command) {
            if (unknown.size() < MOST_UNKNOWN_NAMED && command.matches("[\\w.-]{1,40}")) {
                unknown.computeIfAbsent(
                        command,
                        name -> new CountedWarning(
                                "Left out %s to " + name
                                        + ", an unknown command whose keys cannot be told from its other arguments.",
                                "call"));
            }
            return unknown.getOrDefault(command, UNKNOWN);
        }

        private void split(byte[] bytes, int from, int to) {
            arguments.start(bytes);
            for (int at = from; at < to; ) {
                int end = ByteScan.closingQuote(bytes, at, to);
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
            output.accept(key.into(output.start(time, operation)).table(databasesApart ? database : ""));
            if (!databasesApart && !database.equals(firstDatabase)) {
                output.warn(DATABASES);
            }
        }
    }
}

package dev.keyheat.ui.importing;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.LogFilter;
import dev.keyheat.ingest.ReadOptions;
import java.time.Instant;
import java.util.function.Function;

/** The ways of keeping only part of a log, as a user types them. */
enum Part {
    PREFIX("Key prefix", "any", "Keep only keys that start so; \\xHH is a byte"),
    FROM("From", "the start", "Keep only accesses from this time on, such as 2025-01-15 10:00"),
    TO("To", "the end", "Keep only accesses before this time"),
    SAMPLE("One access in", "1", "Keep a random one access in this many, weighted to stand for the rest");

    final String label;
    final String prompt;
    final String help;

    Part(String label, String prompt, String help) {
        this.label = label;
        this.prompt = prompt;
        this.help = help;
    }

    /** Throws {@link IllegalArgumentException} with a message for the user. */
    static LogFilter filter(Function<Part, String> typed, ReadOptions options) {
        String from = typed.apply(FROM).strip();
        String to = typed.apply(TO).strip();
        String sample = typed.apply(SAMPLE).strip();
        long start = from.isEmpty() ? Long.MIN_VALUE : options.parseTime(from);
        long end = to.isEmpty() ? Long.MAX_VALUE : options.parseTime(to);
        if (end <= start) {
            throw new IllegalArgumentException("To must be later than From.");
        }
        if (!sample.matches("|[1-9]\\d{0,8}")) {
            throw new IllegalArgumentException("A sample is one access in a whole number, from 1 up.");
        }
        return new LogFilter(
                RowKey.ofEscaped(typed.apply(PREFIX)),
                new TimeRange(start, end),
                sample.isEmpty() ? 1 : Integer.parseInt(sample));
    }

    /** What would be typed to get a filter's value. */
    String text(LogFilter filter) {
        return switch (this) {
            case PREFIX -> filter.prefix().toString();
            case FROM ->
                filter.time().start() == Long.MIN_VALUE
                        ? ""
                        : Instant.ofEpochMilli(filter.time().start()).toString();
            case TO ->
                filter.time().end() == Long.MAX_VALUE
                        ? ""
                        : Instant.ofEpochMilli(filter.time().end()).toString();
            case SAMPLE -> filter.sampleEvery() == 1 ? "" : Integer.toString(filter.sampleEvery());
        };
    }
}

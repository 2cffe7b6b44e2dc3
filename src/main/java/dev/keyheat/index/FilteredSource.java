package dev.keyheat.index;

import dev.keyheat.access.AccessSink;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.Figures;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/** The part of a source that a filter keeps. */
final class FilteredSource implements AccessSource {
    private final AccessSource source;
    private final LogFilter filter;
    private final Queue<FilteredSink> sinks = new ConcurrentLinkedQueue<>();

    FilteredSource(AccessSource source, LogFilter filter) {
        this.source = source;
        this.filter = filter;
    }

    @Override
    public LogInfo feed(Supplier<AccessSink> next, Progress progress) {
        if (filter.sampleEvery() == 1 && !limitsKeys() && !limitsTime()) {
            return source.feed(next, progress);
        }
        LogInfo info = source.feed(
                () -> {
                    FilteredSink sink = new FilteredSink(filter, next.get());
                    sinks.add(sink);
                    return sink;
                },
                progress);
        return info.sampled(filter.sampleEvery());
    }

    /** What to say when nothing came through. */
    String whyEmpty(LogInfo info) {
        Totals.Span times = new Totals.Span();
        long records = 0;
        for (FilteredSink sink : sinks) {
            records += sink.seen();
            times.add(sink.times());
        }
        if (records == 0) {
            return info.name() + " holds no accesses.";
        }
        List<String> conditions = new ArrayList<>();
        if (limitsKeys()) {
            conditions.add("has a key that starts with '" + filter.prefix() + "'");
        }
        if (limitsTime()) {
            conditions.add("lies in the time range");
        }
        if (filter.sampleEvery() > 1) {
            conditions.add("fell into the sample of one in " + Figures.whole(filter.sampleEvery()));
        }
        TimeText text = TimeText.utc(info.clock());
        String range = text.range(new TimeRange(times.least(), times.greatest()));
        return info.name() + " has " + Figures.counted(records, "record") + ", but none "
                + String.join(" and ", conditions) + "."
                + (limitsTime() ? " The log runs from " + range + " (" + text.basis() + ")." : "");
    }

    private boolean limitsKeys() {
        return filter.prefix().length() > 0;
    }

    private boolean limitsTime() {
        return filter.time().start() != Long.MIN_VALUE || filter.time().end() != Long.MAX_VALUE;
    }
}

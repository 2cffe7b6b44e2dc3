package dev.keyheat.ingest;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.Progress;
import java.io.IOException;
import java.util.List;

/** Looks further into a log whose first dates could be day first or month first, for one that can be only one. */
final class DateOrderSearch {
    /** The log as read in one order. */
    private static final class Trial implements AccessSink {
        private final ReadOptions options;
        private final Outlet outlet = new Outlet(this);
        private long timeHash;

        Trial(ReadOptions options, String order) {
            this.options = options.with(ReadOption.DATE_ORDER, order);
        }

        @Override
        public void accept(Access access) {
            timeHash = 31 * timeHash + access.time();
        }
    }

    private final Trial dayFirst;
    private final Trial monthFirst;
    private final Progress progress;
    private List<String> header = List.of();

    private DateOrderSearch(ReadOptions options, Progress progress) {
        dayFirst = new Trial(options, "dmy");
        monthFirst = new Trial(options, "mdy");
        this.progress = progress;
    }

    /** The options with the question answered. If it is about anything else, or the log does not say, it is thrown. */
    static ReadOptions settle(
            AmbiguousLogException question, List<LogInput> inputs, ReadOptions options, Progress progress) {
        if (question.option() != ReadOption.DATE_ORDER) {
            throw question;
        }
        DateOrderSearch search = new DateOrderSearch(options, progress);
        for (LogInput input : inputs) {
            if (search.findsDifference(input)) {
                boolean days = search.dayFirst.outlet.accepted() > search.monthFirst.outlet.accepted();
                return (days ? search.dayFirst : search.monthFirst).options;
            }
        }
        if (search.dayFirst.timeHash == search.monthFirst.timeHash
                && inputs.stream().allMatch(LogInput::peeksWhole)) {
            return search.dayFirst.options;
        }
        throw question;
    }

    private boolean findsDifference(LogInput input) {
        progress.report("Looking for a date that shows whether days come first", 0, Access.UNKNOWN);
        try (OpenInput open = OpenInput.peek(input, dayFirst.options, progress)) {
            LogFormat format = Formats.of(open.head(), dayFirst.options);
            Layout layout = format.layout(open.head(), dayFirst.options, header);
            ChunkReader days = layout.readers().apply(dayFirst.outlet);
            ChunkReader months = format.layout(open.head(), monthFirst.options, header)
                    .readers()
                    .apply(monthFirst.outlet);
            header = layout.header();
            open.chunks().skip(layout.start());
            Chunk chunk = new Chunk();
            while (open.chunks().next(chunk, layout.cutter())) {
                dayFirst.outlet.enterChunk(chunk);
                days.read(chunk.bytes(), chunk.length());
                monthFirst.outlet.enterChunk(chunk);
                months.read(chunk.bytes(), chunk.length());
                if (dayFirst.outlet.accepted() != monthFirst.outlet.accepted()) {
                    return true;
                }
            }
            return false;
        } catch (NotALogException | IOException e) {
            // The reading proper meets the same file, and reports it.
            return false;
        }
    }
}

package dev.keyheat.ingest;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.Clock;
import dev.keyheat.access.Figures;
import dev.keyheat.access.FileFailure;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Progress;
import dev.keyheat.access.SkippedLines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One pass over a log's inputs, and what it finds out about them. */
final class Reading {
    private static final int FILES_NAMED = 5;

    private final String name;
    private final List<LogInput> inputs;
    private final Progress progress;
    private final ParallelReader workers;
    private final long totalBytes;
    private final AtomicLong bytesRead = new AtomicLong();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> formats = new LinkedHashSet<>();
    private final List<KeyheatException> passedOver = new ArrayList<>();
    private ReadOptions options;
    private List<String> header = List.of();
    private @Nullable Layout first;

    Reading(String name, List<LogInput> inputs, ReadOptions options, Supplier<AccessSink> sinks, Progress progress) {
        this.name = name;
        this.inputs = inputs;
        this.options = options;
        this.progress = progress;
        workers = new ParallelReader(sinks, options.strict());
        boolean sized = inputs.stream().allMatch(input -> input.size() != Access.UNKNOWN);
        totalBytes = sized ? inputs.stream().mapToLong(LogInput::size).sum() : Access.UNKNOWN;
    }

    LogInfo run() {
        for (int number = 0; number < inputs.size(); number++) {
            readUnchanged(inputs.get(number), number);
            if (options.strict() && workers.outlets().stream().anyMatch(outlet -> outlet.skipped() > 0)) {
                SkippedLines.Line bad =
                        Outlet.skippedLines(workers.outlets()).first().get(0);
                throw new KeyheatException(describe(bad) + " Without --strict, such lines are skipped.");
            }
        }
        SkippedLines skipped = Outlet.skippedLines(workers.outlets());
        List<String> notes = Outlet.warnings(workers.outlets());
        Layout layout = first;
        if (layout == null || workers.outlets().stream().allMatch(outlet -> outlet.accepted() == 0)) {
            throw nothingUsable(skipped, notes);
        }
        warnings.addAll(notes);
        warnAboutFiles(layout);
        Placement placement =
                options.choice(ReadOption.PLACEMENT, Placement.class).orElse(layout.placement());
        String format = formats.iterator().next();
        return new LogInfo(
                name,
                format,
                layout.clock(),
                placement,
                layout.sampleEvery(),
                skipped,
                List.copyOf(warnings),
                Outlet.anyOperationNamed(workers.outlets()),
                0);
    }

    /** A file that changes can fail in any way, such as by looking truncated, so the change is the cause to report. */
    private void readUnchanged(LogInput input, int number) {
        try {
            read(input, number);
        } catch (KeyheatException e) {
            input.requireUnchanged(progress);
            throw e;
        }
        input.requireUnchanged(progress);
    }

    private void read(LogInput input, int number) {
        String phase = "Reading " + name;
        LongConsumer taken = bytes -> progress.report(phase, bytesRead.addAndGet(bytes), totalBytes);
        try (OpenInput open = new OpenInput(input.name(), input.open(), options, progress, taken)) {
            LogFormat format = Formats.of(open.head(), options);
            Layout layout = layout(format, open.head(), input);
            join(format, layout, open.head());
            workers.read(open.chunks(), layout, number);
        } catch (NotALogException e) {
            if (!e.isEmpty() && (!input.inFolder() || options.strict())) {
                throw e;
            }
            passedOver.add(e);
        } catch (IOException e) {
            throw FileFailure.ofReading(input.name(), e);
        }
    }

    private Layout layout(LogFormat format, Head head, LogInput input) {
        try {
            return format.layout(head, options, header);
        } catch (AmbiguousLogException e) {
            if (input.inFolder()
                    && first != null
                    && !formats.contains(format.name())
                    && e.option().role().isPresent()) {
                // Such as a web server's error log, which lies beside its access logs.
                throw new NotALogException(head.file() + " is unlike the "
                        + formats.iterator().next() + " logs before it, and its columns are unclear.");
            }

            options = DateOrderSearch.settle(e, inputs, options, progress);
            return format.layout(head, options, header);
        }
    }

    private void join(LogFormat format, Layout layout, Head head) {
        if (first == null) {
            first = layout;
        } else if (first.clock() != layout.clock()) {
            throw new KeyheatException(
                    head.file() + " has " + describe(layout.clock()) + ", but the files before it have "
                            + describe(first.clock()) + ", so they cannot share a time axis. Open them one at a time.");
        }
        header = layout.header();
        warnings.addAll(layout.warnings());
        if (formats.add(format.name())) {
            options.values().keySet().stream()
                    .sorted()
                    .filter(option -> !format.takes(option))
                    .forEach(option ->
                            warnings.add(option.flag() + " does not apply to the format " + format.name() + "."));
        }
        if (options.get(ReadOption.ENCODING).isEmpty() && !head.isUtf8()) {
            warnings.add("The log is not all UTF-8, and its keys were kept byte for byte. If it is text in another"
                    + " encoding, name that with --encoding, such as windows-1252.");
        }
    }

    private void warnAboutFiles(Layout layout) {
        if (layout.clock() == Clock.LINE_ORDER) {
            warnings.add("The log has no times, so line order is its clock and no rates can be given.");
        }
        if (formats.size() > 1) {
            warnings.add("The files are in several formats: " + String.join(", ", formats) + ".");
        }
        passedOver.stream().limit(FILES_NAMED).forEach(e -> warnings.add("Left out a file: " + e.getMessage()));
        if (passedOver.size() > FILES_NAMED) {
            warnings.add("Left out " + Figures.counted(passedOver.size() - FILES_NAMED, "more file") + " with no log.");
        }
    }

    private KeyheatException nothingUsable(SkippedLines skipped, List<String> notes) {
        if (skipped.count() > 0) {
            return new KeyheatException("No line of " + name + " could be read as "
                    + formats.iterator().next() + ". "
                    + describe(skipped.first().get(0)));
        }
        if (first == null) {
            KeyheatException why = passedOver.get(0);
            return inputs.size() == 1
                    ? why
                    : new KeyheatException("No file of " + name + " is a log. " + why.getMessage());
        }
        String why =
                notes.isEmpty() ? ": it has a header or a banner, but no records." : ". " + String.join(" ", notes);
        return new KeyheatException(name + " holds no accesses" + why);
    }

    private static String describe(SkippedLines.Line line) {
        return line.file() + ", line " + line.number() + ": " + line.cause() + ".";
    }

    private static String describe(Clock clock) {
        return switch (clock) {
            case WALL -> "dates";
            case RELATIVE -> "relative times";
            case LINE_ORDER -> "no times";
        };
    }
}

package dev.keyheat.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.FileFailure;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.access.Role;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads just the start of a log's first readable file. */
final class Previewing {
    private static final int ROWS = 50;
    private static final int SHAPE_LENGTH = 200;

    private final List<LogInput> inputs;
    private final ReadOptions options;
    private final Progress progress;
    private String format = "";
    private List<LogPreview.Column> columns = List.of();
    private List<List<String>> rows = List.of();
    private Set<ReadOption> applicable = EnumSet.of(ReadOption.FORMAT, ReadOption.SEPARATOR, ReadOption.ENCODING);

    Previewing(List<LogInput> inputs, ReadOptions options, Progress progress) {
        this.inputs = inputs;
        this.options = options;
        this.progress = progress;
    }

    LogPreview preview() {
        KeyheatException problem = null;
        for (LogInput input : inputs) {
            try (OpenInput open = OpenInput.peek(input, options, progress)) {
                LogPreview.Result result = read(open);
                return new LogPreview(format, columns, rows, applicable, result, Optional.empty());
            } catch (NotALogException e) {
                problem = e;
            } catch (KeyheatException e) {
                problem = e;
                break;
            } catch (IOException e) {
                problem = FileFailure.ofReading(input.name(), e);
                break;
            }
        }
        return new LogPreview(format, columns, rows, applicable, LogPreview.Result.NONE, Optional.ofNullable(problem));
    }

    /** A name that files with the same format and columns share, and that holds none of their text. */
    Optional<String> shape() {
        for (LogInput input : inputs) {
            try (OpenInput open = OpenInput.peek(input, ReadOptions.DEFAULTS, progress)) {
                if (!open.head().lines().isEmpty()) {
                    return Optional.of(UUID.nameUUIDFromBytes(shape(open.head()).getBytes(UTF_8))
                            .toString());
                }
            } catch (KeyheatException | IOException e) {
                // Reading the log will report it.
                return Optional.empty();
            }
        }
        return Optional.empty();
    }

    private static String shape(Head head) {
        String line = head.lines().get(0);
        String punctuation =
                line.substring(0, Math.min(line.length(), SHAPE_LENGTH)).replaceAll("[\\p{L}\\p{N}]+", "x");
        try {
            LogFormat detected = Formats.of(head, ReadOptions.DEFAULTS);
            return detected.name()
                    + detected.firstRecords(head, ReadOptions.DEFAULTS)
                            .map(firstRecords -> firstRecords.kind() == FirstRecords.Kind.POSITIONS
                                    ? punctuation
                                    : firstRecords.names().toString())
                            .orElse("");
        } catch (NotALogException e) {
            return punctuation;
        }
    }

    private LogPreview.Result read(OpenInput open) throws IOException {
        Head head = open.head();
        rows = head.lines().stream().limit(ROWS).map(List::of).toList();
        LogFormat found = Formats.of(head, options);
        format = found.name();
        applicable = Arrays.stream(ReadOption.values()).filter(found::takes).collect(Collectors.toSet());
        found.firstRecords(head, options)
                .ifPresent(firstRecords -> describe(firstRecords, found.withDefaults(head, options)));
        Layout layout;
        try {
            layout = found.layout(head, options, List.of());
        } catch (AmbiguousLogException e) {
            layout = found.layout(head, DateOrderSearch.settle(e, inputs, options, progress), List.of());
        }
        return firstAccesses(open.chunks(), layout);
    }

    private void describe(FirstRecords firstRecords, ReadOptions filledIn) {
        Map<Role, Integer> roles = new RoleChoice(firstRecords, filledIn).columns();
        columns = IntStream.range(0, firstRecords.names().size())
                .mapToObj(column -> new LogPreview.Column(
                        firstRecords.names().get(column),
                        firstRecords.optionValue(column),
                        roles.keySet().stream()
                                .filter(role -> Objects.equals(roles.get(role), column))
                                .toList()))
                .toList();
        rows = firstRecords.rows().stream().limit(ROWS).toList();
    }

    private static LogPreview.Result firstAccesses(Chunks chunks, Layout layout) throws IOException {
        List<LogPreview.Row> accesses = new ArrayList<>();
        Outlet outlet = new Outlet(access -> {
            if (accesses.size() < ROWS) {
                accesses.add(new LogPreview.Row(
                        access.time(),
                        access.key(),
                        access.operation(),
                        access.count(),
                        access.bytes(),
                        access.latencyMicros(),
                        access.table()));
            }
        });
        outlet.enterFile(chunks.head().file(), 0);
        ChunkReader reader = layout.readers().apply(outlet);
        Chunk chunk = new Chunk();
        chunks.skip(layout.start());
        if (chunks.next(chunk, layout.cutter())) {
            outlet.enterChunk(chunk);
            reader.read(chunk.bytes(), chunk.length());
        }
        if (chunks.head().isWhole()) {
            reader.finish();
        }
        List<String> warnings = Stream.concat(layout.warnings().stream(), Outlet.warnings(List.of(outlet)).stream())
                .toList();
        return new LogPreview.Result(layout.clock(), accesses, Outlet.skippedLines(List.of(outlet)), warnings);
    }
}

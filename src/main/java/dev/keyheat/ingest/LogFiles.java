package dev.keyheat.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.keyheat.access.*;
import java.io.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** A log that lies in files, folders or a stream. */
public final class LogFiles implements AccessSource {
    /** Opens a stream from its start. */
    @FunctionalInterface
    public interface Opener {
        InputStream open() throws IOException;
    }

    private final String name;
    private final List<Opener> openers;
    private final ReadOptions options;

    private LogFiles(String name, List<Opener> openers, ReadOptions options) {
        this.name = name;
        this.openers = openers;
        this.options = options;
    }

    /** Files and folders; the path {@code -} is standard input. Nothing is opened until the log is read. */
    public static LogFiles of(List<Path> paths, ReadOptions options) {
        return new LogFiles(
                String.valueOf(paths.get(0).getFileName()),
                paths.stream()
                        .<Opener>map(path -> () -> path.toString().equals("-") ? System.in : Files.newInputStream(path))
                        .toList(),
                options);
    }

    /** A log that is no file, such as a sample inside the jar. */
    public static LogFiles ofStream(String name, Opener opener, ReadOptions options) {
        return new LogFiles(name, List.of(opener), options);
    }

    @Override
    public LogInfo feed(Supplier<AccessSink> sinks, Progress progress) {
        AccessSink sink = sinks.get();
        Access access = new Access();
        for (Opener opener : openers) {
            try (BufferedInputStream raw = new BufferedInputStream(opener.open())) {
                raw.mark(1);
                boolean gzip = raw.read() == 0x1f;
                raw.reset();
                InputStream in = gzip ? new java.util.zip.GZIPInputStream(raw) : raw;
                for (NamedCsvRecord row : CsvReader.builder().ofNamedCsvRecord(new InputStreamReader(in, UTF_8))) {
                    progress.check();
                    access.start(
                            options.parseTime(row.getField("timestamp")),
                            Operation.valueOf(row.getField("operation").toUpperCase(Locale.ROOT)));
                    row.getFieldsAsMap().forEach((column, value) -> set(access, column, value));
                    sink.accept(access);
                }
            } catch (IOException e) {
                throw new KeyheatException(name + " cannot be read: " + e.getMessage(), e);
            }
        }
        return LogInfo.of(name, "csv");
    }

    private static void set(Access access, String column, String value) {
        switch (value.isEmpty() ? "timestamp" : column) {
            case "timestamp", "operation" -> {}
            case "row_key" -> access.key(RowKey.of(value));
            case "row_key_escaped" -> access.key(RowKey.ofEscaped(value));
            case "count" -> access.count(Long.parseLong(value));
            case "bytes" -> access.bytes(Long.parseLong(value));
            case "latency_ms" -> access.latencyMicros(Math.round(1_000 * Double.parseDouble(value)));
            case "table" -> access.table(value);
            default -> access.columns().add(column, value);
        }
    }
}

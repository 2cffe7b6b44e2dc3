package dev.keyheat.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.keyheat.access.Access;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** A workload as a file, which is written when first wanted and then kept. */
record LogFile(Workload workload, long accesses, Format format) {
    /** A format's header, and what stands around the values of a line. */
    enum Format {
        CSV("csv", "timestamp,row_key,operation,bytes,latency_ms\n", "?,?,?,?,?\n"),
        /** A sixth value follows from the size, and so is one of eight at random. */
        CSV_WITH_CLIENTS("clients.csv", "timestamp,row_key,operation,bytes,latency_ms,client\n", "?,?,?,?,?,app-?\n"),
        /** The same sixth value, as the name of a table. */
        CSV_WITH_TABLES("tables.csv", "timestamp,row_key,operation,bytes,latency_ms,table\n", "?,?,?,?,?,app-?\n"),
        JSON_LINES("jsonl", "", "{'timestamp':'?','row_key':'?','operation':'?','bytes':?,'latency_ms':?}\n");

        private final String extension;
        private final String header;
        private final String line;

        Format(String extension, String header, String line) {
            this.extension = extension;
            this.header = header;
            this.line = line;
        }
    }

    /** The size that most measures use. */
    static LogFile usual(Workload workload, Format format) {
        return new LogFile(workload, 10_000_000, format);
    }

    Path in(Path folder) throws IOException, InterruptedException {
        Path file = folder.resolve(workload.name().toLowerCase(Locale.ROOT) + "-" + accesses + "." + format.extension);
        return KeptFile.of(file, draft -> {
            try (Writer out = Files.newBufferedWriter(draft, US_ASCII)) {
                out.write(format.header);
                workload.feed(accesses, new Lines(out, format)::write);
            }
        });
    }

    /** The lines that would come next, without their ends. */
    List<String> linesAfter(int count) {
        StringWriter text = new StringWriter();
        Lines lines = new Lines(text, format);
        long[] skipped = {0};
        workload.feed(accesses + count, access -> {
            if (skipped[0]++ >= accesses) {
                lines.write(access);
            }
        });
        return text.toString().lines().toList();
    }

    private static final class Lines {
        private final Writer out;
        private final String[] around;
        private final StringBuilder line = new StringBuilder();
        private long second = -1;
        private String secondText = "";

        Lines(Writer out, Format format) {
            this.out = out;
            around = format.line.replace('\'', '"').split("\\?", -1);
        }

        void write(Access access) {
            if (access.time() / 1_000 != second) {
                second = access.time() / 1_000;
                secondText = Instant.ofEpochSecond(second).toString().replace("Z", "");
            }
            line.setLength(0);
            line.append(around[0]).append(secondText);
            appendThousandths(access.time());
            line.append('Z').append(around[1]);
            line.append(new String(access.keyBuffer(), access.keyOffset(), access.keyLength(), US_ASCII));
            line.append(around[2]).append(access.operation().label());
            line.append(around[3]).append(access.bytes());
            line.append(around[4]).append(access.latencyMicros() / 1_000);
            appendThousandths(access.latencyMicros());
            line.append(around[5]);
            if (around.length > 6) {
                line.append(access.bytes() % 8).append(around[6]);
            }
            try {
                out.append(line);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private void appendThousandths(long number) {
            line.append('.').append(number / 100 % 10).append(number / 10 % 10).append(number % 10);
        }
    }
}

package dev.keyheat.ingest;

import java.util.List;
import java.util.Optional;

/** Every format that Keyheat reads. */
final class Formats {
    /** The first that recognises a file reads it, so the particular come before the general. */
    private static final List<LogFormat> ALL = List.of(
            new HbaseJsonFormat(),
            new HbaseTextFormat(),
            new BigtableAuditFormat(),
            new RedisFormat(),
            new YcsbFormat(),
            new S3Format(),
            new WebServerFormat(),
            new TwitterFormat(),
            new IbmFormat(),
            new JsonFormat("json"),
            new JsonFormat("jsonl"),
            new MetaFormat(),
            new CloudPhysicsFormat(),
            new CsvFormat("tsv"),
            new CsvFormat("csv"));

    private Formats() {}

    static List<String> names() {
        return ALL.stream().map(LogFormat::name).sorted().toList();
    }

    /** The format that the options name, or else the one that the content shows. */
    static LogFormat of(Head head, ReadOptions options) {
        if (head.lines().isEmpty()) {
            throw NotALogException.ofEmpty(head.file(), "");
        }
        Optional<String> named = options.get(ReadOption.FORMAT)
                .or(() -> options.get(ReadOption.SEPARATOR).map(separator -> "csv"));
        if (named.isEmpty()) {
            Lookalikes.refuse(head);
        }
        return ALL.stream()
                .filter(format -> named.map(format.name()::equals).orElseGet(() -> format.recognises(head)))
                .findFirst()
                .orElseThrow(() -> unrecognised(head));
    }

    private static NotALogException unrecognised(Head head) {
        if (head.looksBinary()) {
            return new NotALogException(head.file() + " is a binary file, not a text log.");
        }
        if (head.linesEnd() == 0) {
            return new NotALogException(head.file() + " is no log: its first line runs on past the limit of 16 MB.");
        }
        return new NotALogException(head.file() + " is in no format that Keyheat knows: it starts with "
                + BadLine.quote(head.lines().get(0)) + ". If it is a log, name its format with --format: "
                + String.join(", ", names()) + ".");
    }
}

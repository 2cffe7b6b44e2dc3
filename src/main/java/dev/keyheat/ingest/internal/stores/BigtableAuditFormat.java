package dev.keyheat.ingest.internal.stores;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.files.FileStart;
import dev.keyheat.ingest.internal.format.CountedWarning;
import dev.keyheat.ingest.internal.format.LogFormat;
import dev.keyheat.ingest.internal.format.ReadPlan;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import dev.keyheat.ingest.internal.json.JsonRecords;
import dev.keyheat.ingest.internal.json.JsonShape;
import dev.keyheat.ingest.internal.json.JsonSyntax;
import dev.keyheat.ingest.internal.time.TimeParser;
import dev.keyheat.ingest.internal.time.TimeStyle;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Bigtable's Data Access audit logs, as Cloud Logging exports them in JSON. */
public final class BigtableAuditFormat implements LogFormat {
    private static final Pattern SERVICE =
            Pattern.compile("\"serviceName\"\\s*:\\s*\"bigtable(admin)?\\.googleapis\\.com\"");
    private static final String DATA_API = "google.bigtable.v2.Bigtable.";
    private static final CountedWarning OTHER_SERVICE =
            new CountedWarning("Left out %s from outside Bigtable's data API.", "record");
    private static final CountedWarning QUERY =
            new CountedWarning("Left out %s to ExecuteQuery, whose keys are not logged.", "call");
    private static final CountedWarning KEYLESS =
            new CountedWarning("Left out %s with no key, such as SampleRowKeys.", "call");
    private static final CountedWarning SECOND_ENTRY =
            new CountedWarning("Counted %s once, though logged at both start and end.", "call");

    @Override
    public String name() {
        return "bigtable";
    }

    @Override
    public boolean recognises(FileStart fileStart) {
        String text = new String(fileStart.bytes(), ISO_8859_1);
        return text.contains("\"protoPayload\"") && SERVICE.matcher(text).find();
    }

    @Override
    public ReadPlan readPlan(FileStart fileStart, ReadOptions options, List<String> earlierHeader) {
        JsonShape shape = JsonShape.of(fileStart);
        return ReadPlan.ofSequence(
                Clock.WALL, shape.start(), shape.cutter(), output -> new Entries(output, shape, options));
    }

    private static final class Entries extends JsonRecords {
        private final boolean wrapped;
        private final TimeParser times;
        private final SplitEntries splits = new SplitEntries();
        private final Set<String> halfSeenCalls = new HashSet<>();

        Entries(ReaderOutput output, JsonShape shape, ReadOptions options) {
            super(output, shape.oneALine());
            wrapped = shape.start() > 0;
            times = new TimeParser(TimeStyle.of(options), output::warn);
        }

        @Override
        protected void object(byte[] bytes, int from, int to) {
            JsonNode entry = JsonSyntax.tree(bytes, from, to);
            JsonNode payload = entry.path("protoPayload");
            if (!payload.path("serviceName").asText().equals("bigtable.googleapis.com")
                    || !payload.path("methodName").asText().startsWith(DATA_API)) {
                output.warn(OTHER_SERVICE);
            } else if (entry.has("split")) {
                splits.add(entry, output.describe(from, to, "the entry was split, and a part of it is missing"))
                        .ifPresent(this::read);
            } else {
                read(entry);
            }
        }

        @Override
        protected boolean expects(byte[] bytes, int from, int to) {
            return wrapped;
        }

        @Override
        public void finish() {
            splits.unfinished().forEach(output::skip);
        }

        private void read(JsonNode entry) {
            JsonNode payload = entry.path("protoPayload");
            String method = payload.path("methodName").asText().substring(DATA_API.length());
            JsonNode call = entry.path("operation");
            boolean half = call.has("id")
                    && call.path("first").asBoolean() != call.path("last").asBoolean();
            if (half
                    && (!payload.has("request")
                            || halfSeenCalls.remove(call.path("id").asText()))) {
                output.warn(SECOND_ENTRY);
                return;
            }
            List<BigtableRequest.RowAccess> accesses = BigtableRequest.accesses(method, payload);
            if (accesses.isEmpty()) {
                output.warn(method.equals("ExecuteQuery") ? QUERY : KEYLESS);
                return;
            }
            long time = times.parse(entry.path("timestamp").asText());
            String table = BigtableRequest.table(payload);
            long size = BigtableRequest.responseBytes(payload);
            for (BigtableRequest.RowAccess rowAccess : accesses) {
                output.accept(output.start(time, rowAccess.operation())
                        .key(rowAccess.key())
                        .scan(rowAccess.scan())
                        .table(table)
                        .bytes(size < 0 ? Access.UNKNOWN : size / accesses.size()));
            }
            if (half) {
                halfSeenCalls.add(call.path("id").asText());
            }
        }
    }
}

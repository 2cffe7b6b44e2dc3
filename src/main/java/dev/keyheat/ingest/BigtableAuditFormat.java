package dev.keyheat.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Bigtable's Data Access audit logs, as Cloud Logging exports them in JSON. */
final class BigtableAuditFormat implements LogFormat {
    private static final Pattern SERVICE =
            Pattern.compile("\"serviceName\"\\s*:\\s*\"bigtable(admin)?\\.googleapis\\.com\"");
    private static final String DATA_API = "google.bigtable.v2.Bigtable.";
    private static final Note FOREIGN = new Note("Left out %s from outside Bigtable's data API.", "record");
    private static final Note QUERY = new Note("Left out %s to ExecuteQuery, whose keys are not logged.", "call");
    private static final Note KEYLESS = new Note("Left out %s with no key, such as SampleRowKeys.", "call");
    private static final Note SECOND_ENTRY = new Note("Counted %s once, though logged at both start and end.", "call");

    @Override
    public String name() {
        return "bigtable";
    }

    @Override
    public boolean recognises(Head head) {
        String text = new String(head.bytes(), ISO_8859_1);
        return text.contains("\"protoPayload\"") && SERVICE.matcher(text).find();
    }

    @Override
    public Layout layout(Head head, ReadOptions options, List<String> earlierHeader) {
        JsonShape shape = JsonShape.of(head);
        return Layout.ofSequence(
                Clock.WALL, shape.start(), shape.cutter(), outlet -> new Entries(outlet, shape, options));
    }

    private static final class Entries extends JsonRecords {
        private final boolean wrapped;
        private final TimeParser times;
        private final SplitEntries splits = new SplitEntries();
        private final Set<String> halfSeenCalls = new HashSet<>();

        Entries(Outlet outlet, JsonShape shape, ReadOptions options) {
            super(outlet, shape.oneALine());
            wrapped = shape.start() > 0;
            times = new TimeParser(TimeStyle.of(options), outlet::note);
        }

        @Override
        void object(byte[] bytes, int from, int to) {
            JsonNode entry = JsonSyntax.tree(bytes, from, to);
            JsonNode payload = entry.path("protoPayload");
            if (!payload.path("serviceName").asText().equals("bigtable.googleapis.com")
                    || !payload.path("methodName").asText().startsWith(DATA_API)) {
                outlet.note(FOREIGN);
            } else if (entry.has("split")) {
                splits.add(entry, outlet.describe(from, to, "the entry was split, and a part of it is missing"))
                        .ifPresent(this::read);
            } else {
                read(entry);
            }
        }

        @Override
        boolean expects(byte[] bytes, int from, int to) {
            return wrapped;
        }

        @Override
        public void finish() {
            splits.unfinished().forEach(outlet::skip);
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
                outlet.note(SECOND_ENTRY);
                return;
            }
            List<BigtableRequest.Touch> touches = BigtableRequest.touches(method, payload);
            if (touches.isEmpty()) {
                outlet.note(method.equals("ExecuteQuery") ? QUERY : KEYLESS);
                return;
            }
            long time = times.parse(entry.path("timestamp").asText());
            String table = BigtableRequest.table(payload);
            long size = BigtableRequest.responseBytes(payload);
            for (BigtableRequest.Touch touch : touches) {
                outlet.accept(outlet.start(time, touch.operation())
                        .key(touch.key())
                        .scan(touch.scan())
                        .table(table)
                        .bytes(size < 0 ? Access.UNKNOWN : size / touches.size()));
            }
            if (half) {
                halfSeenCalls.add(call.path("id").asText());
            }
        }
    }
}

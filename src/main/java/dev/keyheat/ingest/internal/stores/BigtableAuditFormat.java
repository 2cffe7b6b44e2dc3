package dev.keyheat.ingest.internal.stores;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import dev.keyheat.access.internal.Store;
import dev.keyheat.access.internal.StoreChoice;
import dev.keyheat.access.internal.status.StatusCodes;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.files.FileStart;
import dev.keyheat.ingest.internal.format.CountedWarning;
import dev.keyheat.ingest.internal.format.LogFormat;
import dev.keyheat.ingest.internal.format.ReadPlan;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import dev.keyheat.ingest.internal.format.StatusReader;
import dev.keyheat.ingest.internal.json.JsonRecords;
import dev.keyheat.ingest.internal.json.JsonShape;
import dev.keyheat.ingest.internal.json.JsonSyntax;
import dev.keyheat.ingest.internal.time.TimeParser;
import dev.keyheat.ingest.internal.time.TimeStyle;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
    public Optional<StoreChoice> store() {
        return Optional.of(StoreChoice.named(Store.BIGTABLE));
    }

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

    /** How many calls may wait for their last entry, which has the status. A log may have no last entries at all. */
    private static final int MOST_WAITING = 10_000;

    private record Call(long time, String table, long bytes, List<BigtableRequest.RowAccess> accesses) {}

    private static final class Entries extends JsonRecords {
        private final boolean wrapped;
        private final TimeParser times;
        private final SplitEntries splits = new SplitEntries();
        private final StatusReader statuses;

        /** The calls with two entries that were counted at the one seen so far. */
        private final Set<String> halfSeenCalls = new HashSet<>();

        /** The gRPC codes of calls whose entry without a request came before the other. */
        private final Map<String, Integer> earlyCodes = new HashMap<>();

        private final Map<String, Call> waiting = new LinkedHashMap<>();

        Entries(ReaderOutput output, JsonShape shape, ReadOptions options) {
            super(output, shape.oneALine());
            wrapped = shape.start() > 0;
            statuses = StatusReader.builtIn(output);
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
            waiting.values().forEach(call -> accept(call, 0));
            waiting.clear();
            splits.unfinished().forEach(output::skip);
        }

        private void read(JsonNode entry) {
            JsonNode payload = entry.path("protoPayload");
            String method = payload.path("methodName").asText().substring(DATA_API.length());
            JsonNode operation = entry.path("operation");
            String id = operation.path("id").asText();
            boolean first = operation.path("first").asBoolean();
            boolean half =
                    operation.has("id") && first != operation.path("last").asBoolean();
            int code = payload.path("status").path("code").asInt();
            if (half && (waiting.containsKey(id) || halfSeenCalls.remove(id))) {
                output.warn(SECOND_ENTRY);
                Optional.ofNullable(waiting.remove(id)).ifPresent(call -> accept(call, code));
                return;
            } else if (half && !payload.has("request")) {
                output.warn(SECOND_ENTRY);
                earlyCodes.put(id, code);
                return;
            }
            List<BigtableRequest.RowAccess> accesses = BigtableRequest.accesses(method, payload);
            if (accesses.isEmpty()) {
                output.warn(method.equals("ExecuteQuery") ? QUERY : KEYLESS);
                return;
            }
            Call call = new Call(
                    times.parse(entry.path("timestamp").asText()),
                    BigtableRequest.table(payload),
                    BigtableRequest.responseBytes(payload),
                    accesses);
            Integer early = earlyCodes.remove(id);
            if (early != null) {
                accept(call, Math.max(code, early));
            } else if (half && first && code == 0) {
                await(id, call);
            } else {
                accept(call, code);
                if (half) {
                    halfSeenCalls.add(id);
                }
            }
        }

        private void await(String id, Call call) {
            if (waiting.size() == MOST_WAITING) {
                String oldest = waiting.keySet().iterator().next();
                accept(Objects.requireNonNull(waiting.remove(oldest)), 0);
                halfSeenCalls.add(oldest);
            }
            waiting.put(id, call);
        }

        private void accept(Call call, int code) {
            byte[] status = StatusCodes.grpcName(code).getBytes(ISO_8859_1);
            for (BigtableRequest.RowAccess rowAccess : call.accesses()) {
                Access access = output.start(call.time(), rowAccess.operation())
                        .key(rowAccess.key())
                        .scan(rowAccess.scan())
                        .table(call.table())
                        .bytes(
                                call.bytes() < 0
                                        ? Access.UNKNOWN
                                        : call.bytes() / call.accesses().size());
                output.accept(statuses.add(access, status, 0, status.length));
            }
        }
    }
}

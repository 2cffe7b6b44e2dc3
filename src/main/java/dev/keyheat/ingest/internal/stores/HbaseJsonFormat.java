package dev.keyheat.ingest.internal.stores;

import com.fasterxml.jackson.databind.JsonNode;
import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import dev.keyheat.access.internal.Store;
import dev.keyheat.access.internal.StoreChoice;
import dev.keyheat.access.internal.time.TimeNumbers;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.files.FileStart;
import dev.keyheat.ingest.internal.format.CountedWarning;
import dev.keyheat.ingest.internal.format.LogFormat;
import dev.keyheat.ingest.internal.format.ReadPlan;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import dev.keyheat.ingest.internal.json.JsonFraming;
import dev.keyheat.ingest.internal.json.JsonRecords;
import dev.keyheat.ingest.internal.json.JsonSyntax;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What HBase's WALPrettyPrinter writes with {@code -j}: JSON objects, with lines of plain text among them. */
public final class HbaseJsonFormat implements LogFormat {
    private static final Pattern EDIT =
            Pattern.compile("\\[Writer Classes:|[\\[,]?\\{(?=.*\"actions\":\\[).*\"(region|vlen|qualifier)\":");
    private static final CountedWarning OWN_TIMESTAMP = new CountedWarning(
            "Used the time of the edit before for %s with a timestamp that is no date. Without -j, HBase prints true write times.",
            "cell");

    @Override
    public Optional<StoreChoice> store() {
        return Optional.of(StoreChoice.named(Store.HBASE));
    }

    @Override
    public String name() {
        return "hbase-json";
    }

    @Override
    public boolean recognises(FileStart fileStart) {
        return fileStart.anyStartsWith(EDIT);
    }

    @Override
    public ReadPlan readPlan(FileStart fileStart, ReadOptions options, List<String> earlierHeader) {
        return ReadPlan.ofSequence(Clock.WALL, 0, JsonFraming.OBJECTS, Edits::new);
    }

    private static final class Edits extends JsonRecords {
        private final WalEdit edit;
        private long lastDate = Access.UNKNOWN;

        Edits(ReaderOutput output) {
            super(output, false);
            edit = new WalEdit(output);
        }

        @Override
        protected void object(byte[] bytes, int from, int to) {
            JsonNode json = JsonSyntax.tree(bytes, from, to);
            if (!json.path("actions").isArray()) {
                throw new BadLine("the edit has no actions");
            }
            JsonNode table = json.path("table");
            edit.start(
                    table.isTextual()
                            ? table.asText()
                            : table.path("nameAsString").asText());
            for (JsonNode cell : json.path("actions")) {
                if (!cell.path("row").isTextual()) {
                    throw new BadLine("a cell has no row");
                }
                long size = Math.max(Access.UNKNOWN, cell.path("vlen").asInt(-1));
                edit.cell(
                        time(cell),
                        cell.path("row").asText(),
                        cell.path("family").asText(),
                        cell.path("type").asText(),
                        size);
            }
            edit.finish();
        }

        @Override
        protected boolean expects(byte[] bytes, int from, int to) {
            return WalEdit.STATUS_LINE.matcher(ByteScan.text(bytes, from, to)).lookingAt();
        }

        /**
         * A client may set a cell's timestamp to any number. If it is no date, the last date before it in the log is
         * used.
         */
        private long time(JsonNode cell) {
            long own = cell.path("timestamp").asLong(Access.UNKNOWN);
            if (TimeNumbers.isRecent((double) own)) {
                lastDate = own;
            } else if (lastDate != Access.UNKNOWN) {
                output.warn(OWN_TIMESTAMP);
            } else if (own < 0) {
                throw new BadLine("a cell has no timestamp");
            } else {
                return ReaderOutput.checkedTime(own);
            }
            return lastDate;
        }
    }
}

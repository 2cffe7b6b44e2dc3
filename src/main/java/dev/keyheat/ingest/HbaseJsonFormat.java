package dev.keyheat.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import dev.keyheat.access.internal.time.TimeNumbers;
import java.util.List;
import java.util.regex.Pattern;

/** What HBase's WALPrettyPrinter writes with {@code -j}: JSON objects, with lines of plain text among them. */
final class HbaseJsonFormat implements LogFormat {
    private static final Pattern EDIT =
            Pattern.compile("\\[Writer Classes:|[\\[,]?\\{(?=.*\"actions\":\\[).*\"(region|vlen|qualifier)\":");
    private static final Note OWN_TIMESTAMP = new Note(
            "Used the time of the edit before for %s with a timestamp that is no date. Without -j, HBase prints true write times.",
            "cell");

    @Override
    public String name() {
        return "hbase-json";
    }

    @Override
    public boolean recognises(Head head) {
        return head.anyStartsWith(EDIT);
    }

    @Override
    public Layout layout(Head head, ReadOptions options, List<String> earlierHeader) {
        return Layout.ofSequence(Clock.WALL, 0, JsonFraming.OBJECTS, Edits::new);
    }

    private static final class Edits extends JsonRecords {
        private final WalEdit edit;
        private long lastDate = Access.UNKNOWN;

        Edits(Outlet outlet) {
            super(outlet, false);
            edit = new WalEdit(outlet);
        }

        @Override
        void object(byte[] bytes, int from, int to) {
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
        boolean expects(byte[] bytes, int from, int to) {
            return WalEdit.CHATTER.matcher(ByteScan.text(bytes, from, to)).lookingAt();
        }

        /** The log is in the order of writing, so a neighbour tells more than a version number that a client chose. */
        private long time(JsonNode cell) {
            long own = cell.path("timestamp").asLong(Access.UNKNOWN);
            if (TimeNumbers.isRecent((double) own)) {
                lastDate = own;
            } else if (lastDate != Access.UNKNOWN) {
                outlet.note(OWN_TIMESTAMP);
            } else if (own < 0) {
                throw new BadLine("a cell has no timestamp");
            } else {
                return TimeParser.checked(own);
            }
            return lastDate;
        }
    }
}

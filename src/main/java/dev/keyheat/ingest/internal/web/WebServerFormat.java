package dev.keyheat.ingest.internal.web;

import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import dev.keyheat.access.internal.StoreChoice;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.bytes.KeyDecoder;
import dev.keyheat.ingest.internal.bytes.WordCache;
import dev.keyheat.ingest.internal.format.CountedWarning;
import dev.keyheat.ingest.internal.format.FieldCursor;
import dev.keyheat.ingest.internal.format.LineFormat;
import dev.keyheat.ingest.internal.format.LineReader;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import dev.keyheat.ingest.internal.format.StatusReader;
import java.util.Optional;
import java.util.regex.Pattern;

/** Apache's and nginx's common and combined logs. The key is the path without its query. */
public final class WebServerFormat extends LineFormat {
    private static final Pattern LINE = Pattern.compile("[^\\[\"]* \\[[^\\]]{16,40}] \"");
    private static final CountedWarning NO_REQUEST =
            new CountedWarning("Left out %s in which the client asked for no path.", "line");

    public WebServerFormat() {
        super("apache", LINE, Clock.WALL, Placement.RANGE);
    }

    @Override
    public Optional<StoreChoice> store() {
        return Optional.of(StoreChoice.ofWebLog());
    }

    @Override
    protected LineReader reader(ReaderOutput output, ReadOptions options) {
        return new Requests(output, options);
    }

    private static final class Requests extends LineReader {
        private final BracketedTimes times;
        private final StatusReader statuses;
        private final FieldCursor fields = new FieldCursor(' ', "a web server's line");
        private final KeyDecoder key = new KeyDecoder();
        private final WordCache<Operation> methods = new WordCache<>(method -> switch (method) {
            case "POST", "PUT", "PATCH", "MKCOL", "MOVE", "COPY", "PROPPATCH" -> Operation.WRITE;
            case "DELETE" -> Operation.DELETE;
            default -> Operation.READ;
        });

        Requests(ReaderOutput output, ReadOptions options) {
            super(output);
            times = new BracketedTimes(options, output);
            statuses = StatusReader.builtIn(output);
        }

        @Override
        protected void line(byte[] bytes, int from, int to) {
            int quote = ByteScan.indexOf(bytes, from, to, '"');
            // Apache writes an empty user name as two quotes.
            if (ByteScan.startsWith(bytes, quote, to, "\"\" [")) {
                quote = ByteScan.indexOf(bytes, quote + 2, to, '"');
            }
            int open = quote - 2;
            while (open > from && bytes[open] != '[') {
                open--;
            }
            if (quote == to || open <= from || bytes[quote - 2] != ']') {
                throw new BadLine("it has no [time] followed by a \"request\"");
            }
            long time = times.parse(bytes, open + 1, quote - 2);
            int close = requestEnd(bytes, quote + 1, to);
            int statusEnd = fields.start(bytes, close + 2, to).next().is("-") ? close + 2 : fields.to();
            long size = fields.next().numberOrDash();
            int target = ByteScan.indexOf(bytes, quote + 1, close, ' ') + 1;
            if (target >= close || bytes[quote + 1] == '\\') {
                output.warn(NO_REQUEST);
                return;
            }
            setPath(bytes, target, close);
            Access access = key.into(output.start(time, methods.get(bytes, quote + 1, target - 1)));
            output.accept(statuses.add(access.bytes(size), bytes, close + 2, statusEnd));
        }

        /** The quote before the status. Old servers did not escape quotes, so others may come first. */
        private static int requestEnd(byte[] bytes, int from, int to) {
            for (int at = ByteScan.indexOf(bytes, from, to, '"');
                    at < to;
                    at = ByteScan.indexOf(bytes, at + 1, to, '"')) {
                int statusEnd = ByteScan.skipDigits(bytes, at + 2, to);
                boolean status =
                        statusEnd == at + 5 && statusEnd < to && bytes[at + 1] == ' ' && bytes[statusEnd] == ' ';
                if (status || ByteScan.startsWith(bytes, at, to, "\" - ")) {
                    return at;
                }
            }
            throw new BadLine("the request is cut short: no status and size follow it");
        }

        private void setPath(byte[] bytes, int target, int close) {
            int space = close - 1;
            while (space > target && bytes[space] != ' ') {
                space--;
            }
            int end = ByteScan.startsWith(bytes, space, close, " HTTP/") ? space : close;
            end = ByteScan.indexOf(bytes, target, end, '?');
            int slash = ByteScan.indexOf(bytes, target, end, '/');
            if (slash == target || !ByteScan.startsWith(bytes, slash - 1, end, "://")) {
                key.set(bytes, target, end).unescape();
                return;
            }
            int path = ByteScan.indexOf(bytes, slash + 2, end, '/');
            key.set(bytes, path < end ? path : slash, path < end ? end : slash + 1)
                    .unescape();
        }
    }
}

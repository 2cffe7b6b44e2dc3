package dev.keyheat.ingest;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import java.util.regex.Pattern;

/** Apache's and nginx's common and combined logs. The key is the path without its query. */
final class WebServerFormat extends LineFormat {
    private static final Pattern LINE = Pattern.compile("[^\\[\"]* \\[[^\\]]{16,40}] \"");
    private static final Note NO_REQUEST = new Note("Left out %s in which the client asked for no path.", "line");

    WebServerFormat() {
        super("apache", LINE, Clock.WALL, Placement.RANGE);
    }

    @Override
    LineReader reader(Outlet outlet, ReadOptions options) {
        return new Requests(outlet, options);
    }

    private static final class Requests extends LineReader {
        private final BracketedTimes times;
        private final Words words = new Words(' ', "a web server's line");
        private final KeyDecoder key = new KeyDecoder();
        private final WordCache<Operation> methods = new WordCache<>(method -> switch (method) {
            case "POST", "PUT", "PATCH", "MKCOL", "MOVE", "COPY", "PROPPATCH" -> Operation.WRITE;
            case "DELETE" -> Operation.DELETE;
            default -> Operation.READ;
        });

        Requests(Outlet outlet, ReadOptions options) {
            super(outlet);
            times = new BracketedTimes(options, outlet);
        }

        @Override
        void line(byte[] bytes, int from, int to) {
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
            long size = words.start(bytes, close + 2, to).next().next().numberOrDash();
            int target = ByteScan.indexOf(bytes, quote + 1, close, ' ') + 1;
            if (target >= close || bytes[quote + 1] == '\\') {
                outlet.note(NO_REQUEST);
                return;
            }
            setPath(bytes, target, close);
            outlet.accept(key.into(outlet.start(time, methods.get(bytes, quote + 1, target - 1)))
                    .bytes(size));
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

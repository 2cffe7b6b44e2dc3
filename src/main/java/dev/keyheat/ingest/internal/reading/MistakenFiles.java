package dev.keyheat.ingest.internal.reading;

import com.fasterxml.jackson.core.JsonParser;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.files.FileStart;
import dev.keyheat.ingest.internal.files.NotALogException;
import dev.keyheat.ingest.internal.json.JsonFraming;
import dev.keyheat.ingest.internal.json.JsonSyntax;
import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Recognises text files that are often opened by mistake, and that a reader would turn into nonsense. */
final class MistakenFiles {
    private static final Pattern CLOUD_LOGGING_YAML = Pattern.compile("(protoPayload|jsonPayload):\\s*$");

    /** A data frame saved by columns, by row numbers, or with its names apart from its rows. */
    private static final Pattern DATA_FRAME =
            Pattern.compile("\\s*\\{\\s*(\"[^\"]*\":\\s*\\{\\s*\"0\":|\"0\":\\s*\\{|\"columns\":\\s*\\[\\s*\")");

    /** A first line that holds several cells with no names, closed by a bracket. */
    private static final Pattern ARRAY_ROW = Pattern.compile(
            "\\s*\\[\\s*\\[?\\s*(\"[^\"]*\"|[\\d.]+)(,\\s*(\"[^\"]*\"|[-\\d.]+|null))+\\s*] *(,|\\R|$)");

    /** Each of the patterns above shows itself in the first few fields. */
    private static final int BYTES_LOOKED_AT = 500;

    private MistakenFiles() {}

    /** Throws {@link NotALogException} for such a file, saying what it is and what to do with it. */
    static void refuse(FileStart fileStart) {
        describe(fileStart).ifPresent(what -> {
            throw new NotALogException(fileStart.file() + " is " + what);
        });
    }

    private static Optional<String> describe(FileStart fileStart) {
        String start = ByteScan.text(fileStart.bytes(), 0, Math.min(fileStart.bytes().length, BYTES_LOOKED_AT));
        if (fileStart.anyStartsWith(CLOUD_LOGGING_YAML)) {
            return Optional.of("Cloud Logging's YAML, which is not read. Export it again with --format=json.");
        } else if (ARRAY_ROW.matcher(start).lookingAt()
                || (DATA_FRAME.matcher(start).lookingAt() && isOneObject(fileStart))) {
            return Optional.of("a table in JSON whose rows are not a list of objects. Export it as CSV or with one"
                    + " object a row; in pandas, to_json(orient='records').");
        } else if (start.stripLeading().startsWith("{")
                && fileStart.isWhole()
                && isOneObject(fileStart)
                && isScenario(fileStart)) {
            return Optional.of("a scenario, not a log. Run it with 'keyheat simulate', or open it from Simulate in"
                    + " the window.");
        }
        return Optional.empty();
    }

    private static boolean isOneObject(FileStart fileStart) {
        byte[] bytes = fileStart.bytes();
        int end = JsonFraming.objectEnd(bytes, ByteScan.indexOf(bytes, 0, bytes.length, '{'), bytes.length);
        return end < 0 || !ByteScan.contains(bytes, end, bytes.length, '{');
    }

    private static boolean isScenario(FileStart fileStart) {
        Set<String> names = new HashSet<>();
        try (JsonParser parser = JsonSyntax.parser(fileStart.bytes(), 0, fileStart.bytes().length)) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                names.add(name);
                parser.nextToken();
                parser.skipChildren();
            }
        } catch (IOException e) {
            // Reading it as a log will report what is wrong.
            return false;
        }
        return names.containsAll(Set.of("version", "extends")) || names.containsAll(Set.of("entities", "traffic"));
    }
}

package dev.keyheat.export.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.keyheat.access.RowKey;
import java.util.HexFormat;
import java.util.List;

/**
 * A call of a generated function.
 *
 * @param program the place of its source file among those that are run
 * @param function as Java spells it
 * @param arguments each a {@link RowKey}, a {@link String}, a {@link Long} or an {@link Integer}
 */
record Call(int program, String function, List<Object> arguments) {
    /** As the Python and Go drivers read it. */
    String line() {
        return program + " " + function + arguments.stream().map(Call::spell).collect(joining());
    }

    private static String spell(Object argument) {
        if (argument instanceof RowKey key) {
            return " b" + HexFormat.of().formatHex(key.toBytes());
        } else if (argument instanceof String text) {
            return " s" + HexFormat.of().formatHex(text.getBytes(UTF_8));
        }
        return " n" + argument;
    }
}

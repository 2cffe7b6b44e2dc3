package dev.keyheat.export.code;

import static java.util.stream.Collectors.joining;

import dev.keyheat.access.RowKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Templates of every feature, and keys that often fit them. */
final class RandomTemplates {
    private static final List<String> FILTERS = List.of(
            "salt:7",
            "salt:300|to_bytes:2",
            "reverse",
            "reverse_domain",
            "pad:5",
            "slice:2..",
            "slice:1..2",
            "to_bytes:1",
            "to_bytes:3",
            "to_bytes:8",
            "from_bytes",
            "hash",
            "descending",
            "flip_sign",
            "reverse_time",
            "format:yyyy-MM-dd'T'HHmmss.SSS",
            "epoch:s",
            "epoch:ms");

    private static final List<String> PREFIXES = List.of(
            "order#",
            "order#1",
            "Order#",
            "row#",
            "read",
            "9#",
            "é#",
            "\\x00\\xFF",
            "\\x00\\x02",
            "\"\\x5Cu0022",
            "$\\x7Bbody\\x7D*/");
    private static final List<String> NAMES = List.of(
            "id",
            "time",
            "class",
            "reader",
            "größe",
            "名",
            "_",
            "old_key",
            "bucket",
            "len",
            "bytes",
            "join",
            "salt",
            "order_key",
            "userId",
            "user_id",
            "nil",
            "lambda");
    private static final List<String> VALUES = List.of(
            "",
            "7",
            "0042",
            "255",
            "256",
            "+1",
            "a.b",
            "añ😀",
            "1736935201",
            "20250115",
            "18446744073709551615",
            "18446744073709551616",
            "\\x80\\x00\\x01",
            "\\xFF".repeat(8));
    private static final List<String> TEXTS = List.of("#", "#", "#", "::", "\\x00", "é");

    private final Random random;

    RandomTemplates(long seed) {
        random = new Random(seed);
    }

    String template() {
        List<String> prefixes = shuffled(PREFIXES);
        StringBuilder template = new StringBuilder(random.nextBoolean() ? rule("") : "");
        for (int at = 0, rules = 3 + random.nextInt(3); at < rules; at++) {
            String prefix = prefixes.get(at);
            String start = random.nextInt(4) == 0
                    ? "{like:" + prefix + "*" + any(List.of("#", "#*#", "7", "#??#", "a")) + ","
                    : "{when:";
            template.append(random.nextInt(6) == 0 ? "{row:" + prefix + "7," + prefix : start + prefix)
                    .append(random.nextInt(4) == 0 ? "," + prefixes.get(at + rules) : "")
                    .append("} ")
                    .append(random.nextInt(8) == 0 ? "{key}" : rule(prefix));
        }
        return template.toString();
    }

    RowKey key() {
        String key = (random.nextInt(5) == 0 ? "" : any(PREFIXES))
                + any(VALUES)
                + Stream.generate(() -> any(TEXTS) + any(VALUES))
                        .limit(random.nextInt(4))
                        .collect(joining());
        return RowKey.ofEscaped(key.isEmpty() ? "k" : key);
    }

    private String rule(String prefix) {
        List<String> sources = new ArrayList<>(List.of("key", "1", "2", "2..", "1..2", "time", any(NAMES)));
        String fields = "";
        if (random.nextBoolean()) {
            List<String> names = shuffled(NAMES).subList(0, 1 + random.nextInt(3));
            fields = "{fields:" + prefix + pattern(names) + "} ";
            Collections.nCopies(4, names).forEach(sources::addAll);
        }
        List<String> parts = new ArrayList<>(Stream.generate(() -> field(sources))
                .limit(1 + random.nextInt(3))
                .toList());
        if (random.nextInt(4) == 0) {
            parts.add(random.nextInt(parts.size()), "{random:" + (1 + random.nextInt(12)) + "}");
        }
        return fields + String.join(random.nextBoolean() ? any(TEXTS) : "", parts);
    }

    private String pattern(List<String> names) {
        return IntStream.range(0, names.size())
                .mapToObj(at -> switch (random.nextInt(4)) {
                    case 0 -> "<" + names.get(at) + ":" + (1 + random.nextInt(3)) + ">";
                    case 1 -> (at == names.size() - 1 ? "<#" : at == 0 ? "<" : "#<") + names.get(at) + ">";
                    default -> (at == 0 ? "" : any(TEXTS)) + "<" + names.get(at) + ">";
                })
                .collect(joining());
    }

    private String field(List<String> sources) {
        return "{" + any(sources) + (random.nextInt(6) == 0 ? "," + any(sources) : "")
                + Stream.generate(() -> "|" + any(FILTERS))
                        .limit(random.nextInt(5) / 2)
                        .collect(joining())
                + "}";
    }

    private List<String> shuffled(List<String> choices) {
        List<String> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, random);
        return shuffled;
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

package dev.keyheat.export.code.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.keyheat.template.internal.Scope;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Makes ASCII identifiers of a user's text, each unlike every keyword and every other name in sight. */
final class Names {
    /** The functions of one rule, as the language spells them. */
    record Functions(String rowKey, String readKeys, String scanRanges) {}

    /** Enough to tell row types apart, where a scope may quote whole keys. */
    private static final int MOST_WORDS = 4;

    private final Syntax syntax;
    private final Snippets snippets;
    private final Set<String> taken = new HashSet<>();

    Names(Syntax syntax, Snippets snippets) {
        this.syntax = syntax;
        this.snippets = snippets;
        Stream.of(Expressions.OLD_KEY, Expressions.TIME, Expressions.BUCKET, "rowKey")
                .forEach(taken::add);
    }

    /** For the inside of one function, whose names another function may use again. */
    Names nested() {
        Names inner = new Names(syntax, snippets);
        inner.taken.addAll(taken);
        return inner;
    }

    /** Those of a template whose one rule is for every key. */
    Functions unscoped() {
        return functions(List.of("rowKey", "readKeys", "scanRanges"));
    }

    /** Named after the words of the scope or, where it has none, after the rule's number. */
    Functions functionsOf(Scope scope, int number) {
        List<String> words = scope.keys().stream()
                .flatMap(key -> words(new String(key.toBytes(), UTF_8)))
                .distinct()
                .limit(MOST_WORDS)
                .toList();
        String base = scope.equals(Scope.OTHERS)
                ? "other"
                : words.isEmpty() ? "rule" + number : camel(words.stream(), "type");
        for (int attempt = 1; ; attempt++) {
            String stem = base + (attempt == 1 ? "" : Integer.toString(attempt));
            List<String> names = List.of(stem + "Key", stem + "ReadKeys", stem + "ScanRanges");
            if (names.stream().noneMatch(taken::contains)) {
                taken.addAll(names);
                return functions(names);
            }
        }
    }

    String variableFor(String text) {
        String base = camel(words(text), "field");
        String name = base;
        for (int attempt = 1; snippets.isTaken(syntax.variable(name)) || !taken.add(name); attempt++) {
            name = base + "Value" + (attempt == 1 ? "" : Integer.toString(attempt));
        }
        return syntax.variable(name);
    }

    private Functions functions(List<String> names) {
        return new Functions(
                syntax.exported(names.get(0)), syntax.exported(names.get(1)), syntax.exported(names.get(2)));
    }

    private static Stream<String> words(String text) {
        return Stream.of(text.split("[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])", -1)).filter(word -> !word.isEmpty());
    }

    /** The lead goes in front of a name that would not start with a letter. */
    private static String camel(Stream<String> words, String lead) {
        String camel = words.map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT)
                        + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(joining());
        return camel.matches("[A-Z].*") ? Character.toLowerCase(camel.charAt(0)) + camel.substring(1) : lead + camel;
    }
}

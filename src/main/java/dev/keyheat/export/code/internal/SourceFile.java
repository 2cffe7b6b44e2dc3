package dev.keyheat.export.code.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.keyheat.access.Delimiter;
import dev.keyheat.export.code.internal.Snippets.Snippet;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gathers functions, and writes them out with the private functions and the imports that they need. */
final class SourceFile {
    /** The dates that a time filter reads: year to second, fraction, and the offset's sign, hours and minutes. */
    private static final String DATE = "([0-9]{4})[-/._]?([0-9]{2})[-/._]?([0-9]{2})"
            + "(?:[-T _]?([0-9]{2})(?:[-:]?([0-9]{2})(?:[-:]?([0-9]{2})(?:[.,]?([0-9]+))?"
            + "(?:([-+])([0-9]{2}):?([0-9]{2}))?)?)?)?Z?";

    private static final Pattern PLACEHOLDER = Pattern.compile("(?m)(^[ \\t]+)?\\$\\{(\\w+)}");

    /** A line break would end a comment, Java decodes a backslash and a u even there, and gofmt trims a last space. */
    private static final Pattern UNFIT_FOR_A_COMMENT = Pattern.compile("[^ -~]+|\\\\(?=u)| \\z");

    private final Syntax syntax;
    private final Snippets snippets;
    private final List<String> functions = new ArrayList<>();
    private final Set<String> imports = new TreeSet<>();

    SourceFile(Syntax syntax, Snippets snippets) {
        this.syntax = syntax;
        this.snippets = snippets;
    }

    void addFunction(String form, Map<String, String> values) {
        functions.add(fill(form, values));
    }

    /**
     * Fills a snippet's placeholders, and indents a value's later lines as its first is. Values are not searched for
     * placeholders, so a user's text stays text.
     */
    String fill(String name, Map<String, String> values) {
        Snippet snippet = snippets.get(name);
        imports.addAll(snippet.imports());
        return PLACEHOLDER.matcher(snippet.code()).replaceAll(match -> {
            String indent = Objects.requireNonNullElse(match.group(1), "");
            String value = Objects.requireNonNull(values.get(match.group(2)), match.group(2));
            return Matcher.quoteReplacement(indent + value.replace("\n", "\n" + indent));
        });
    }

    /** Python's form has the template on its third line: on the first two, "coding=" would name the encoding. */
    String write(String template, Delimiter delimiter) {
        String spelt = syntax == Syntax.JAVA ? syntax.quoted(delimiter.text()) : syntax.literal(delimiter.text());
        List<String> body = new ArrayList<>(functions);
        for (Snippet snippet : snippets.neededBy(String.join("\n", functions))) {
            // The delimiter, the one constant, goes on top.
            int place = snippet.name().equalsIgnoreCase("delimiter") ? 0 : body.size();
            body.add(place, fill(snippet.name(), Map.of("date", DATE, "delimiter", spelt)));
        }
        Map<String, String> values = Map.of(
                "template", forComment(template),
                "imports", imports.stream().map(syntax::importLine).collect(joining("\n")),
                "body", String.join(syntax == Syntax.PYTHON ? "\n\n\n" : "\n\n", body));
        return fill("file", values) + "\n";
    }

    private static String forComment(String text) {
        return UNFIT_FOR_A_COMMENT
                .matcher(text)
                .replaceAll(odd -> Matcher.quoteReplacement(HexFormat.of()
                        .withUpperCase()
                        .withPrefix("\\x")
                        .formatHex(odd.group().getBytes(UTF_8))));
    }
}

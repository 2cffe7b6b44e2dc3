package dev.keyheat.export.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.keyheat.access.Delimiter;
import dev.keyheat.export.code.Snippets.Snippet;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One source file that builds a template's key and, for a salt, the ranges that a scan must read. */
public final class GeneratedCode {
    /** The dates that a time filter reads: year to second, fraction, and the offset's sign, hours and minutes. */
    private static final String DATE = "([0-9]{4})[-/._]?([0-9]{2})[-/._]?([0-9]{2})"
            + "(?:[-T _]?([0-9]{2})(?:[-:]?([0-9]{2})(?:[-:]?([0-9]{2})(?:[.,]?([0-9]+))?"
            + "(?:([-+])([0-9]{2}):?([0-9]{2}))?)?)?)?Z?";

    private static final Pattern PLACEHOLDER = Pattern.compile("(?m)(^[ \\t]+)?\\$\\{(\\w+)}");

    private final KeyTemplate template;
    private final Language language;
    private final Snippets snippets;
    private final Expressions expressions;
    private final Map<String, Language.Type> parameters = new LinkedHashMap<>();
    private final Map<String, String> values = new HashMap<>(Map.of("date", DATE));

    private GeneratedCode(KeyTemplate template, Delimiter delimiter, Language language) {
        this.template = template;
        this.language = language;
        snippets = new Snippets(language);
        if (takesOldKey()) {
            parameters.put(language.variable(Expressions.OLD_KEY), Language.Type.BYTES);
        }
        Map<String, String> columns = new HashMap<>();
        for (String column : template.columns()) {
            String name = parameterFor(column);
            columns.put(column, name);
            parameters.put(name, Language.Type.TEXT);
        }
        if (template.usesTime()) {
            parameters.put(language.variable(Expressions.TIME), Language.Type.MILLIS);
        }
        expressions = new Expressions(language, delimiter, columns);
        values.put(
                "delimiter",
                language == Language.JAVA ? language.quoted(delimiter.text()) : language.literal(delimiter.text()));
    }

    /** The source, in plain ASCII. The delimiter is that of the old keys, whose segments the template uses. */
    public static String of(KeyTemplate template, Delimiter delimiter, Language language) {
        return new GeneratedCode(template, delimiter, language).write();
    }

    private String write() {
        List<Snippet> outline = new ArrayList<>(List.of(snippets.get(takesOldKey() ? "keyFromOld" : "key")));
        if (template.parts().stream().anyMatch(Part.RandomSalt.class::isInstance)) {
            describeRandomSalt();
            outline.add(snippets.get("lookUp"));
        }
        IntStream.range(0, template.parts().size())
                .filter(at -> template.parts().get(at).saltBuckets() > 0)
                .findFirst()
                .ifPresent(salt -> {
                    describeRanges(salt);
                    outline.add(snippets.get("ranges"));
                });
        values.put("parameters", declarations());
        values.put("parts", template.parts().stream().map(expressions::of).collect(joining(",\n")));
        List<Snippet> needed =
                snippets.neededBy(outline.stream().map(this::filled).collect(joining("\n")));
        // The delimiter, the one constant, goes on top.
        List<Snippet> all = Stream.concat(outline.stream(), needed.stream())
                .sorted(Comparator.comparing(snippet -> !snippet.name().equalsIgnoreCase("delimiter")))
                .toList();
        values.put(
                "body",
                all.stream().map(this::filled).collect(joining(language == Language.PYTHON ? "\n\n\n" : "\n\n")));
        values.put(
                "imports",
                all.stream()
                        .flatMap(snippet -> snippet.imports().stream())
                        .distinct()
                        .sorted()
                        .map(language::importLine)
                        .collect(joining("\n")));
        values.put("template", forComment(template.toString()));
        return filled(snippets.get("file")) + "\n";
    }

    private void describeRandomSalt() {
        values.put("readParameters", declarations());
        parameters.put(Expressions.BUCKET, Language.Type.BUCKET);
        values.put("arguments", String.join(", ", parameters.keySet()));
        values.put("randomBuckets", Integer.toString(template.randomBuckets()));
        values.put("lastBucket", Integer.toString(template.randomBuckets() - 1));
    }

    private void describeRanges(int salt) {
        List<Part> parts = template.parts();
        int buckets = parts.get(salt).saltBuckets();
        boolean fixedLead = parts.subList(0, salt).stream().allMatch(Part.Text.class::isInstance);
        Stream<String> lead = fixedLead ? parts.subList(0, salt).stream().map(expressions::of) : Stream.of("prefix");
        Stream<String> rest = Stream.concat(
                        Stream.of(new Part.RandomSalt(buckets)),
                        parts.stream().skip(salt + 1L).takeWhile(Part.Text.class::isInstance))
                .map(expressions::of);
        values.put("buckets", Integer.toString(buckets));
        values.put("head", Stream.concat(lead, rest).collect(joining(", ")));
        values.put("prefixParameter", fixedLead ? "" : language.parameter(Language.Type.BYTES, "prefix") + ", ");
        values.put("prefixNote", fixedLead ? "" : " Prefix is all that comes before the salt.");
    }

    private boolean takesOldKey() {
        return template.sources().stream()
                .anyMatch(source -> source instanceof Source.Key || source instanceof Source.Segments);
    }

    private String declarations() {
        return parameters.entrySet().stream()
                .map(parameter -> language.parameter(parameter.getValue(), parameter.getKey()))
                .collect(joining(", "));
    }

    private String parameterFor(String column) {
        String camel = Stream.of(column.split("[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])", -1))
                .filter(word -> !word.isEmpty())
                .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT)
                        + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(joining());
        String base = camel.matches("[A-Z].*")
                ? Character.toLowerCase(camel.charAt(0)) + camel.substring(1)
                : "field" + camel;
        String name = base;
        for (int attempt = 1;
                List.of(Expressions.OLD_KEY, Expressions.TIME, Expressions.BUCKET)
                                .contains(name)
                        || snippets.isTaken(language.variable(name))
                        || parameters.containsKey(language.variable(name));
                attempt++) {
            name = base + "Value" + (attempt == 1 ? "" : Integer.toString(attempt));
        }
        return language.variable(name);
    }

    /** Fills a snippet's placeholders, and indents a value's later lines as its first is. */
    private String filled(Snippet snippet) {
        return PLACEHOLDER.matcher(snippet.code()).replaceAll(match -> {
            String indent = Objects.requireNonNullElse(match.group(1), "");
            String value = Objects.requireNonNull(values.get(match.group(2)));
            return Matcher.quoteReplacement(indent + value.replace("\n", "\n" + indent));
        });
    }

    /** A line break would end the comment, and Java decodes a backslash and a u even there. */
    private static String forComment(String text) {
        return Pattern.compile("[^ -~]+|\\\\(?=u)")
                .matcher(text)
                .replaceAll(odd -> Matcher.quoteReplacement(HexFormat.of()
                        .withUpperCase()
                        .withPrefix("\\x")
                        .formatHex(odd.group().getBytes(UTF_8))));
    }
}

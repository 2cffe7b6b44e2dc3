package dev.keyheat.schema.internal.declared;

import static java.util.stream.Collectors.joining;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.RowKey;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.PatternParser;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A key schema as users write it: a pattern for each row type, with semicolons or line breaks between them, as in
 * {@code order#<order_id>; metrics#<at:time>#<host>}.
 */
public final class SchemaText {
    /** Far more than any table's schema needs. */
    public static final int MOST_CHARACTERS = 20_000;

    private static final Pattern ROW_TYPE = Pattern.compile("[^;\\r\\n]+");
    private static final Pattern SCOPE = Pattern.compile("\\{when:([^{}]*)} *");
    private static final Map<String, TimeUnit> UNITS = Map.of(
            "s",
            TimeUnit.SECONDS,
            "ms",
            TimeUnit.MILLISECONDS,
            "us",
            TimeUnit.MICROSECONDS,
            "ns",
            TimeUnit.NANOSECONDS);
    private static final Map<String, Encoding.BigEndian> INTEGERS =
            Map.of("int", new Encoding.BigEndian(false), "signed", new Encoding.BigEndian(true));

    private SchemaText() {}

    /** None for blank text. Throws a {@link KeyheatException} that quotes the first mistake. */
    public static List<DeclaredType> parse(String text) {
        if (text.length() > MOST_CHARACTERS) {
            throw new KeyheatException(
                    "A key schema can have " + Figures.whole(MOST_CHARACTERS) + " characters at most.");
        }
        List<DeclaredType> types = ROW_TYPE.matcher(text)
                .results()
                .map(found -> found.group().strip())
                .filter(line -> !line.isEmpty())
                .map(SchemaText::rowType)
                .toList();
        Set<RowKey> claimed = new HashSet<>();
        for (DeclaredType type : types) {
            if (!type.prefixes().stream().allMatch(claimed::add)) {
                throw new KeyheatException(
                        "In the key schema, " + type.pattern() + " starts as an earlier row type does."
                                + " Start each with its own constant, or put {when:PREFIX} before it.");
            }
        }
        return types;
    }

    /** The text that declares a row type as it is, for a user to correct. */
    public static String of(RowType type) {
        KeySchema schema = type.schema();
        String pattern = schema.pattern()
                .spell(
                        KeyStyle.TEXT,
                        slot -> schema.fields().stream()
                                .filter(field -> field.name().equals(slot.name()))
                                .map(SchemaText::hints)
                                .collect(joining()));
        boolean implied =
                type.prefixes().equals(List.of(leadingLiterals(schema.pattern().elements())));
        return implied ? pattern : Scope.prefixes(type.prefixes()) + " " + pattern;
    }

    private static String hints(KeyField field) {
        boolean signed = field.encoding() instanceof Encoding.BigEndian integer && integer.signFlipped();
        return ":" + field.kind().label() + (signed ? ":signed" : "");
    }

    private static DeclaredType rowType(String line) {
        Matcher scope = SCOPE.matcher(line);
        String rest = scope.lookingAt() ? line.substring(scope.end()) : line;
        String text = withBrackets(rest);
        PatternParser.Parsed parsed = PatternParser.parse(
                text, 0, text.length(), (start, end, problem) -> mistake(text.substring(start, end), problem));
        if (parsed.hints().isEmpty()) {
            throw mistake(line, "A row type needs a field, as in order#<order_id>.");
        }
        List<KeyPattern.Element> elements = parsed.pattern().elements().stream()
                .flatMap(element ->
                        element instanceof KeyPattern.Literal literal ? words(literal.bytes()) : Stream.of(element))
                .toList();
        return new DeclaredType(
                rest.equals(line)
                        ? List.of(leadingLiterals(elements))
                        : Stream.of(scope.group(1).split(",", -1))
                                .map(key -> RowKey.ofEscaped(key.strip()))
                                .toList(),
                new KeyPattern(elements),
                parsed.hints().entrySet().stream()
                        .map(field -> field(field.getKey(), field.getValue()))
                        .toList());
    }

    /** People also write {@code device#timestamp}, where every word is a field, and <code>order#{id}</code>. */
    private static String withBrackets(String text) {
        if (text.contains("<")) {
            return text;
        } else if (text.contains("{")) {
            return text.replace('{', '<').replace('}', '>');
        }
        return Pattern.compile("\\\\x\\p{XDigit}{2}|(" + PatternParser.NAME + ")")
                .matcher(text)
                .replaceAll(found ->
                        Matcher.quoteReplacement(found.group(1) == null ? found.group() : "<" + found.group() + ">"));
    }

    private static DeclaredType.Field field(String name, List<String> hints) {
        FieldKind kind = null;
        Encoding.BigEndian integer = null;
        TimeUnit unit = null;
        for (String hint : hints) {
            Optional<FieldKind> named = Stream.of(FieldKind.values())
                    .filter(one -> one.label().equals(hint))
                    .findFirst();
            if (named.isEmpty() && !UNITS.containsKey(hint) && !INTEGERS.containsKey(hint)) {
                throw mistake(
                        name + ":" + hint,
                        "After a field's name come its width in bytes; its kind ("
                                + Figures.listed(
                                        Stream.of(FieldKind.values())
                                                .map(FieldKind::label)
                                                .toList(),
                                        "or")
                                + "); int or signed for a binary number; and s, ms, us or ns for a time.");
            }
            kind = named.orElse(kind);
            integer = INTEGERS.getOrDefault(hint, integer);
            unit = UNITS.getOrDefault(hint, unit);
        }
        return new DeclaredType.Field(name, kind == null && unit != null ? FieldKind.TIME : kind, integer, unit);
    }

    private static Stream<KeyPattern.Element> words(RowKey text) {
        List<KeyPattern.Element> runs = new ArrayList<>();
        for (int start = 0, end = 1; end <= text.length(); end++) {
            if (end == text.length()
                    || DeclaredType.isInWord(text.byteAt(end)) != DeclaredType.isInWord(text.byteAt(start))) {
                runs.add(new KeyPattern.Literal(text.slice(start, end)));
                start = end;
            }
        }
        return runs.stream();
    }

    private static RowKey leadingLiterals(List<KeyPattern.Element> elements) {
        return Span.bytes(elements.stream()
                .takeWhile(KeyPattern.Literal.class::isInstance)
                .map(element -> Span.characters(((KeyPattern.Literal) element).bytes()))
                .collect(joining()));
    }

    private static KeyheatException mistake(String where, String problem) {
        return new KeyheatException("In the key schema, at \"" + where + "\": " + problem);
    }
}

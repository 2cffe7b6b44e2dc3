package dev.keyheat.schema.internal.declared;

import static java.util.stream.Collectors.joining;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.RowKey;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.internal.Claim;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.PatternParser;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A key schema as users write it: a pattern for each row type, with semicolons or line breaks between them, as in {@code
 * order#<order_id>; metrics#<at:time>#<host>}.
 */
public final class SchemaText {
    /** Far more than any table's schema needs. */
    public static final int MOST_CHARACTERS = 20_000;

    /** One row type, without the spaces around it. */
    private static final Pattern ROW_TYPE = Pattern.compile("[^;\\s](?:[^;\\r\\n]*[^;\\s])?");

    private static final Pattern SCOPE = Pattern.compile("\\{(when|like):([^{}]*)}\\s*");
    private static final Pattern BYTE_OR_NAME = Pattern.compile("\\\\x\\p{XDigit}{2}|(" + PatternParser.NAME + ")");

    /** A constant such as {@code audit_log}, or the marks between two fields. It is matched with a character a byte. */
    private static final Pattern WORD_OR_MARKS =
            Pattern.compile("[\\p{Alnum}\\x80-\\xFF]++(?:[-_][\\p{Alnum}\\x80-\\xFF]++)*+|[^\\p{Alnum}\\x80-\\xFF]+");

    private final String schema;

    private SchemaText(String schema) {
        this.schema = schema;
    }

    /** None for blank text. Throws a {@link KeyheatException} that quotes the first mistake, and says where it is. */
    public static List<DeclaredType> parse(String text) {
        if (text.length() > MOST_CHARACTERS) {
            throw new KeyheatException(
                    "A key schema can have " + Figures.whole(MOST_CHARACTERS) + " characters at most.");
        }
        SchemaText parser = new SchemaText(text);
        List<MatchResult> lines = ROW_TYPE.matcher(text).results().toList();
        List<DeclaredType> written = lines.stream()
                .map(line -> parser.rowType(line.start(), line.end()))
                .toList();
        List<DeclaredType> types = new ArrayList<>();
        Set<Claim> claimed = new HashSet<>();
        for (int at = 0; at < lines.size(); at++) {
            DeclaredType own = written.get(at);
            boolean toldApartLater = !SCOPE.matcher(lines.get(at).group()).lookingAt()
                    && written.stream()
                                    .filter(other -> other.scope().equals(own.scope()))
                                    .count()
                            > 1;
            DeclaredType type = toldApartLater
                    ? new DeclaredType(upToItsWord(own.pattern()).orElse(own.scope()), own.pattern(), own.fields())
                    : own;
            if (!type.scope().claims().stream().allMatch(claimed::add)) {
                throw parser.mistake(
                        lines.get(at).start(),
                        lines.get(at).end(),
                        "This row type starts as an earlier one does. Give each its own constant, as in"
                                + " order#<id> or <tenant>#order#<id>, or put {when:PREFIX} or {like:PATTERN} before it.");
            }
            types.add(type);
        }
        return List.copyOf(types);
    }

    /** A pattern with wildcards for each field, up to the first word behind one and the marks that end that word. */
    private static Optional<Scope> upToItsWord(KeyPattern pattern) {
        StringBuilder text = new StringBuilder();
        boolean behindAField = false;
        boolean worded = false;
        for (KeyPattern.Element element : pattern.elements()) {
            if (element instanceof KeyPattern.Literal literal) {
                text.append(Span.characters(literal.bytes()));
                worded |= behindAField && (DeclaredType.isWord(literal) || isACode(literal));
            } else if (worded) {
                break;
            } else {
                int width = ((KeyPattern.Slot) element).width();
                text.append(
                        width > 0
                                ? String.valueOf((char) Claim.ANY_BYTE).repeat(width)
                                : String.valueOf((char) Claim.STAR));
                behindAField = true;
            }
        }
        return worded ? Optional.of(Scope.of(Claim.pattern(Span.bytes(text.toString())))) : Optional.empty();
    }

    /** A zero is a delimiter, and any other control byte may number a row type. */
    private static boolean isACode(KeyPattern.Literal literal) {
        return literal.bytes().byteAt(0) > 0 && literal.bytes().byteAt(0) < '\t';
    }

    /** The text that declares a row type as it is, for a user to correct. */
    public static String of(RowType type) {
        KeySchema schema = type.schema();
        List<KeyPattern.Element> elements = schema.pattern().elements();
        if (elements.stream().noneMatch(KeyPattern.Slot.class::isInstance)) {
            // Text with no brackets would read as the names of fields.
            return type.scope() + " <constant:constant>";
        }
        String pattern = schema.pattern()
                .spell(
                        KeyStyle.TEXT,
                        slot -> schema.fields().stream()
                                .filter(field -> elements.get(field.element()).equals(slot))
                                .map(Hints::of)
                                .collect(joining()));
        boolean implied = type.scope().equals(leadingLiterals(elements));
        return implied ? pattern : type.scope() + " " + pattern;
    }

    private DeclaredType rowType(int start, int end) {
        Matcher scope = SCOPE.matcher(schema).region(start, end);
        boolean scoped = scope.lookingAt();
        int from = scoped ? scope.end() : start;
        String written = schema.substring(from, end);
        String text = withBrackets(written);
        // Brackets that were put around bare names have moved the text, so a mistake then blames all of it.
        BiFunction<Span, String, KeyheatException> mistake = (span, problem) -> text.length() == written.length()
                ? mistake(from + span.start(), from + span.end(), problem)
                : mistake(from, end, problem);
        int brace = Math.max(text.indexOf('{'), text.indexOf('}'));
        if (brace >= 0) {
            throw mistake.apply(
                    new Span(Math.max(0, text.indexOf('{')), brace + 1),
                    "Write every field in angle brackets. For a brace in the key, write \\x7B or \\x7D.");
        }
        PatternParser.Parsed parsed = PatternParser.parse(
                text, 0, text.length(), (first, last, problem) -> mistake.apply(new Span(first, last), problem));
        if (parsed.hints().isEmpty()) {
            throw mistake(start, end, "A row type needs a field, as in order#<order_id>.");
        }
        List<DeclaredType.Field> fields = new ArrayList<>();
        int next = 0;
        for (Map.Entry<String, List<String>> field : parsed.hints().entrySet()) {
            Span span = new Span(text.indexOf('<', next), text.indexOf('>', next) + 1);
            fields.add(Hints.read(field.getKey(), field.getValue(), problem -> mistake.apply(span, problem)));
            next = span.end();
        }
        List<KeyPattern.Element> elements = parsed.pattern().elements().stream()
                .flatMap(element ->
                        element instanceof KeyPattern.Literal literal ? words(literal.bytes()) : Stream.of(element))
                .toList();
        return new DeclaredType(
                scoped ? Scope.parse(scope.group(1), scope.group(2)) : leadingLiterals(elements),
                new KeyPattern(elements),
                List.copyOf(fields));
    }

    /** People also write {@code device#timestamp}, where every word is a field, and <code>order#{id}</code>. */
    private static String withBrackets(String text) {
        if (text.contains("<")) {
            return text;
        } else if (text.contains("{")) {
            return text.replace('{', '<').replace('}', '>');
        }
        return BYTE_OR_NAME
                .matcher(text)
                .replaceAll(found ->
                        Matcher.quoteReplacement(found.group(1) == null ? found.group() : "<" + found.group() + ">"));
    }

    private static Stream<KeyPattern.Element> words(RowKey text) {
        return WORD_OR_MARKS
                .matcher(Span.characters(text))
                .results()
                .map(run -> new KeyPattern.Literal(Span.bytes(run.group())));
    }

    private static Scope leadingLiterals(List<KeyPattern.Element> elements) {
        return Scope.prefixes(List.of(Span.bytes(elements.stream()
                .takeWhile(KeyPattern.Literal.class::isInstance)
                .map(element -> Span.characters(((KeyPattern.Literal) element).bytes()))
                .collect(joining()))));
    }

    private KeyheatException mistake(int start, int end, String problem) {
        String[] lines = schema.substring(0, start).split("\\r\\n|[\\r\\n]", -1);
        String line = schema.lines().count() > 1 ? "line " + lines.length + ", " : "";
        return new KeyheatException("In the key schema, at \"" + schema.substring(start, end) + "\" (" + line
                + "character " + (lines[lines.length - 1].length() + 1) + "): " + problem);
    }
}

package dev.keyheat.schema.internal.model;

import dev.keyheat.access.RowKey;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says which of a key's marks and constants belong to a field, and so must move with it: its quotes, its sign or type tag, the
 * zero that ends it, and its label. What is left between two fields is their gap.
 */
public final class Punctuation {
    private static final Map<String, String> QUOTES = Map.of("\"", "\"", "'", "'");
    private static final Map<String, String> BRACKETS = Map.of("(", ")", "[", "]", "{", "}");

    /** Parts the fields of Bigtable's ordered code, and ends none of them. */
    private static final String ORDERED_CODE = "\0\1";

    private static final Pattern ENCLOSING = Pattern.compile("[\"'()\\[\\]{}]");
    private static final Pattern PLAIN_GAP = Pattern.compile("[,;:/&#|] ?");
    private static final Pattern WORD_FOR_TIME = Pattern.compile("(?i)t|ts|at|dt|day|date|time|timestamp");

    /** Ties a name to its value. It separates the two, and never one field from the next. */
    private static final String EQUALS = "=";

    private final KeySchema schema;
    private final List<KeyField> fields;
    private final String[] openings;
    private final String[] closings;

    /** Ahead of each field, and then behind the last. */
    private final String[] gaps;

    public Punctuation(KeySchema schema) {
        this.schema = schema;
        fields = schema.fields();
        gaps = IntStream.rangeClosed(0, fields.size()).mapToObj(this::separator).toArray(String[]::new);
        openings = new String[fields.size()];
        closings = new String[fields.size()];
        Arrays.fill(openings, "");
        Arrays.fill(closings, "");
        fields.forEach(field -> takePair(field.index(), QUOTES));
        // Brackets around a key's only value, as in Orders(17), are the key's own. Whatever is added goes inside them.
        if (fields.stream().filter(field -> field.kind() != FieldKind.CONSTANT).count() > 1) {
            fields.forEach(field -> takePair(field.index(), BRACKETS));
        }
        fields.forEach(field -> take(
                field.index(),
                hasATag(field) || isNegated(field) ? lastMarkBefore(field.index()) : "",
                endsInAZero(field) ? "\0" : ""));
    }

    public RowKey opening(int field) {
        return Span.bytes(openings[field]);
    }

    public RowKey closing(int field) {
        return Span.bytes(closings[field]);
    }

    /** What a field ends with if it comes last. A key whose last text has no zero behind it needs none for another. */
    public RowKey closingAtTheEnd(int field) {
        KeyField last = fields.get(fields.size() - 1);
        boolean bare = last.encoding().equals(Encoding.TEXT) && closings[last.index()].isEmpty();
        return bare && !isEnclosed(field) ? RowKey.EMPTY : closing(field);
    }

    /** The opening of a new value that is written as a field is, or as the value that the field names. */
    public RowKey openingLike(int field, String name) {
        String label = isAssigned(field + 1)
                ? openings[field] + Span.characters(RowKey.of(name)) + closings[field] + gaps[field + 1]
                : "";
        return Span.bytes(
                label + enclosedLike(field).map(model -> openings[model]).orElse(""));
    }

    public RowKey closingLike(int field) {
        return enclosedLike(field).map(this::closing).orElse(RowKey.EMPTY);
    }

    /** A value in JSON is quoted as its name is, since it may be no number. */
    private Optional<Integer> enclosedLike(int field) {
        return Stream.of(field, field + (isAssigned(field + 1) ? 1 : 0))
                .filter(this::isEnclosed)
                .findFirst();
    }

    /** Whether a field has quotes or brackets of its own. */
    private boolean isEnclosed(int field) {
        return !closings[field].isEmpty() && !closings[field].equals("\0");
    }

    /** What stands ahead of a field and belongs to none; for one past the last field, what the key ends with. */
    public RowKey gapBefore(int field) {
        return Span.bytes(gaps[field]);
    }

    /** What to put between two fields that were no neighbours: the delimiter, less what it holds of their own marks. */
    public RowKey glue() {
        String delimiter = Span.characters(schema.delimiter());
        List<Integer> places = IntStream.range(1, fields.size())
                .filter(at -> !isLabelled(at))
                .boxed()
                .toList();
        boolean ties = IntStream.range(1, fields.size())
                .anyMatch(at -> isLabelled(at) && separator(at).equals(delimiter));
        return places.stream()
                .filter(at -> !delimiter.isEmpty() && separator(at).equals(delimiter))
                .findFirst()
                .map(this::gapBefore)
                .or(() -> places.stream()
                        .filter(at -> ties || delimiter.isEmpty())
                        .map(at -> bare(gaps[at]))
                        .filter(PLAIN_GAP.asMatchPredicate())
                        .findFirst()
                        .map(Span::bytes))
                .orElse(schema.delimiter());
    }

    /** The first of the fields that end every key, and stay there: constants such as {@code #v1}, and a file's type. */
    public int startOfEnding() {
        int start = fields.size();
        while (start > 0 && (fields.get(start - 1).kind() == FieldKind.CONSTANT || isAFileType(start - 1))) {
            start--;
        }
        return start;
    }

    private boolean isAFileType(int field) {
        return fields.get(field).kind() == FieldKind.CATEGORY && field == fields.size() - 1 && gaps[field].equals(".");
    }

    /** Whether the delimiter stands ahead of a field, with or without the marks of the values on either side. */
    public boolean isDelimited(int field) {
        String bare = bare(separator(field));
        return (schema.delimiter().length() > 0 && schema.separatorBefore(field).equals(schema.delimiter()))
                || (!bare.isEmpty() && bare.equals(Span.characters(glue())));
    }

    /** Whether the constant ahead of a field is its name. A word that only leads the key, as in {@code event#1736935200}, is none. */
    public boolean isLabelled(int field) {
        if (!followsAConstant(field)) {
            return false;
        } else if (isAssigned(field)) {
            return true;
        }
        // In app:events:17#a, the last word of the namespace is tied to the time, but does not start a segment.
        boolean tied = !isTheDelimiter(field) && (field == 1 || isTheDelimiter(field - 1));
        boolean othersToo = IntStream.range(1, fields.size())
                .anyMatch(at ->
                        at != field && fields.get(at).varies() && followsAConstant(at) && gaps[at].equals(gaps[field]));
        boolean namesTheTime = fields.get(field).encoding().isTime()
                && WORD_FOR_TIME
                        .matcher(Span.characters(fields.get(field - 1).example()))
                        .matches();
        return othersToo && (namesTheTime || tied);
    }

    /** Whether a field is written {@code name=value}, {@code Name(value)} or as in JSON. */
    private boolean isAssigned(int field) {
        return followsAConstant(field)
                && (gaps[field].equals(EQUALS)
                        || gaps[field].isEmpty()
                        || (bare(gaps[field]).strip().equals(":") && isEnclosed(field - 1)));
    }

    private boolean isTheDelimiter(int gap) {
        return bare(gaps[gap]).equals(bare(Span.characters(schema.delimiter())));
    }

    private void takePair(int field, Map<String, String> pairs) {
        if (isBetween(field, pairs)) {
            take(field, lastMarkBefore(field), gaps[field + 1].substring(0, 1));
        }
    }

    private boolean isBetween(int field, Map<String, String> pairs) {
        String closing = pairs.get(lastMarkBefore(field));
        return closing != null && gaps[field + 1].startsWith(closing);
    }

    private void take(int field, String opening, String closing) {
        openings[field] = opening + openings[field];
        closings[field] += closing;
        gaps[field] = gaps[field].substring(0, gaps[field].length() - opening.length());
        gaps[field + 1] = gaps[field + 1].substring(closing.length());
    }

    private String lastMarkBefore(int field) {
        return gaps[field].substring(Math.max(0, gaps[field].length() - 1));
    }

    private static String bare(String marks) {
        return ENCLOSING.matcher(marks).replaceAll("");
    }

    private boolean followsAConstant(int field) {
        return field > 0
                && field < fields.size()
                && fields.get(field - 1).kind() == FieldKind.CONSTANT
                && (!gaps[field].isEmpty() || (isEnclosed(field) && !isEnclosed(field - 1)));
    }

    private boolean hasATag(KeyField field) {
        String ahead = lastMarkBefore(field.index());
        return !ahead.isEmpty()
                && TypeTags.tags(
                        ahead.charAt(0),
                        Span.characters(field.example()),
                        field.encoding(),
                        separator(field.index() + 1));
    }

    /** A time is negated to put the newest first. A dash is its sign where it starts the key, or follows another mark. */
    private boolean isNegated(KeyField field) {
        String ahead = gaps[field.index()];
        return field.encoding() instanceof Epoch
                && (ahead.matches("[^- ]-") || (field.index() == 0 && ahead.equals("-")));
    }

    /** Where a zero follows a number too, it is a delimiter like any other. */
    private boolean endsInAZero(KeyField field) {
        return schema.isBinary()
                && gaps[field.index() + 1].startsWith("\0")
                && hasAZeroBehind(field)
                && fields.stream()
                        .noneMatch(other -> other.varies() && other.encoding().isBinary() && hasAZeroBehind(other))
                && !field.encoding().isBinary();
    }

    private boolean hasAZeroBehind(KeyField field) {
        String behind = separator(field.index() + 1);
        return behind.startsWith("\0") && !behind.startsWith(ORDERED_CODE);
    }

    private String separator(int before) {
        return Span.characters(schema.separatorBefore(before));
    }
}

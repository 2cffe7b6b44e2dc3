package dev.keyheat.rekey.internal;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.PerIndex;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The field of the key whose value a log's scans pick their rows by, with a filter such as {@code row_key_regex=.*#dev7$} or
 * {@code device=dev7}. A filter names the field in words of its own, if at all, so it is mostly told by the value.
 *
 * @param example the rank of a row that one of those filters asks for
 * @param lead what the filters spell of the key ahead of the value, such as its label
 * @param trail the same behind it
 */
public record SoughtField(RowType type, KeyField field, int example, String lead, String trail) {
    private static final int RECORDS_TRIED = 2_000;
    private static final int SCANS_TRIED = 9;

    /** Where ids have few rows each, many scans find none in the log. One in so many must. */
    private static final int SCANS_A_FIND = 3;

    /** Enough to meet one of some ten thousand ids, and few enough to read in a moment. */
    private static final int KEYS_A_SCAN = 50_000;

    private static final String MARK = "\\\\?[#|/:~!;,=]";
    private static final String WILDCARDS = "(?:[\\^$%]|(?:\\.|\\\\[CdwS]|\\[[^\\]]{1,20}])[*+]|" + MARK + ")*+";

    /** A name, a sign, and one stretch of plain text with nothing but wildcards and delimiters around it. */
    private static final Pattern ONE_VALUE = Pattern.compile("([\\w.]{1,60})\\s*(?:==?|[:(~]|\\s(?i:like))\\s*['\"]?"
            + WILDCARDS + "((?:[\\p{Alnum}_@+-]|\\\\?\\.(?![*+])|" + MARK + "(?=\\p{Alnum})){1,200}+)" + WILDCARDS
            + "['\"]?\\)?");

    private static final PerIndex<Optional<SoughtField>> KNOWN = new PerIndex<>();

    /** None unless the filters that ask for one value mostly find it in the same field. It is worked out once for an index. */
    public static Optional<SoughtField> of(AccessIndex index, Progress progress) {
        return KNOWN.get(index, known -> true, progress, () -> find(index, progress));
    }

    /** The value that a filter asks for, if it asks for just one. */
    public static Optional<RowKey> valueIn(String filter) {
        return match(filter).map(SoughtField::valueIn);
    }

    private static RowKey valueIn(MatchResult filter) {
        return RowKey.of(filter.group(2).replace("\\", ""));
    }

    /** The value of this field that a filter asks for, if it is spelt as the others are. */
    public Optional<RowKey> wantedBy(String filter) {
        return valueIn(filter)
                .map(Span::characters)
                .filter(text ->
                        text.length() > lead.length() + trail.length() && text.startsWith(lead) && text.endsWith(trail))
                .map(text -> Span.bytes(text.substring(lead.length(), text.length() - trail.length())));
    }

    /** Its value in a key, as a filter writes it; null for a key of another row type, or one that does not fit. */
    public @Nullable RowKey valueOf(int rank, RowKey key) {
        RowKey stored = type.keys().contains(rank) ? type.schema().value(field, key) : null;
        return stored == null ? null : field.encoding().bare(stored);
    }

    /** Whether a value that the log lacks may still be one of this field, as the id of a user with no row is. */
    public boolean couldHave(RowKey value) {
        return field.kind() == FieldKind.ID
                && (!field.oneWidth()
                        || field.encoding().decodes()
                        || value.length() == field.example().length());
    }

    /** Whether a new key has it ahead of a field that stood before it in the old one, so that a scan can start at it. */
    public boolean comesEarlierIn(RowKey newKey, RowKey oldKey) {
        List<RowKey> values = type.schema().values(oldKey);
        String text = Span.characters(newKey);
        int place = text.indexOf(Span.characters(values.get(field.index())));
        return place >= 0
                && type.schema().fields().stream()
                        .limit(field.index())
                        .filter(KeyField::varies)
                        .anyMatch(earlier -> text.indexOf(Span.characters(values.get(earlier.index()))) > place);
    }

    private static Optional<MatchResult> match(String filter) {
        return Optional.of(ONE_VALUE.matcher(filter.strip()))
                .filter(Matcher::matches)
                .map(Matcher::toMatchResult);
    }

    private static Optional<SoughtField> find(AccessIndex index, Progress progress) {
        AccessIndex.Reader reader = index.reader();
        List<Integer> scans = Sampling.spread(
                Sampling.scatter(0, index.records(), RECORDS_TRIED)
                        .flatMap(record -> nextScan(index, record))
                        .filter(record -> mayAskForAField(index, reader.scan(record)))
                        .boxed()
                        .toList(),
                SCANS_TRIED);
        List<SoughtField> found = scans.stream()
                .flatMap(record -> {
                    progress.check();
                    MatchResult filter = match(
                                    Objects.requireNonNull(reader.scan(record)).filter())
                            .orElseThrow();
                    return among(index, record, filter.group(1), valueIn(filter)).stream();
                })
                .toList();
        return found.stream()
                .filter(one -> {
                    long agreeing = found.stream()
                            .filter(other -> other.field.equals(one.field)
                                    && other.lead.equals(one.lead)
                                    && other.trail.equals(one.trail))
                            .count();
                    return 2 * agreeing > found.size() && SCANS_A_FIND * agreeing >= scans.size();
                })
                .findFirst();
    }

    /** Scans may be rare, so each draw stands for the records up to the next. */
    private static IntStream nextScan(AccessIndex index, int record) {
        int end = (int) Math.min(index.records(), 1L + record + index.records() / RECORDS_TRIED);
        return IntStream.range(record, end)
                .filter(at -> index.operation(at) == Operation.SCAN)
                .limit(1);
    }

    /** A filter on a further column that no field is named after asks for something that the key lacks. */
    private static boolean mayAskForAField(AccessIndex index, @Nullable Scan scan) {
        return scan != null
                && scan.rowsReturned() != 0
                && match(scan.filter())
                        .map(found -> found.group(1))
                        .filter(name -> !index.columnNames().contains(name)
                                || Schemas.of(index).rowTypes().stream()
                                        .anyMatch(
                                                type -> type.schema().pattern().indexOf(name) >= 0))
                        .isPresent();
    }

    /** A payer and a payee have values of one sort, so a field that has the filter's own name is the only one tried. */
    private static Optional<SoughtField> among(AccessIndex index, int scan, String name, RowKey value) {
        KeyRange crossed = index.crossedKeys(index.rankAt(scan), scan);
        AccessIndex.Reader reader = index.reader();
        String text = Span.characters(value);
        TableSchema table = Schemas.of(index);
        for (int rank = crossed.from(); rank < crossed.from() + Math.min(KEYS_A_SCAN, crossed.size()); rank++) {
            RowKey key = reader.key(rank);
            RowType type = table.at(rank);
            if ((type.schema().isBinary() || Span.characters(key).contains(text))
                    && index.operation(index.firstRecord(rank)) != Operation.SCAN) {
                Optional<SoughtField> found = spelledIn(text, type, rank, key)
                        .filter(one -> type.schema().pattern().indexOf(name) < 0
                                || one.field.name().equals(name))
                        .filter(one ->
                                EnumSet.of(FieldKind.ID, FieldKind.CATEGORY).contains(one.field.kind()));
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    /** The field whose value some text is; or else the only one that varies within the stretch of the key that it spells. */
    private static Optional<SoughtField> spelledIn(String text, RowType type, int rank, RowKey key) {
        KeySchema schema = type.schema();
        int whole = schema.bareValues(key).indexOf(Span.bytes(text));
        int start = Span.characters(key).indexOf(text);
        if (whole >= 0) {
            return Optional.of(new SoughtField(type, schema.fields().get(whole), rank, "", ""));
        } else if (start < 0 || schema.isBinary() || schema.spans(key).isEmpty()) {
            return Optional.empty();
        }
        int end = start + text.length();
        List<KeyField> met = schema.fields().stream()
                .filter(field -> field.varies()
                        && schema.span(field, key).start() < end
                        && schema.span(field, key).end() > start)
                .toList();
        return met.stream()
                .filter(field -> met.size() == 1
                        && schema.span(field, key).start() >= start
                        && schema.span(field, key).end() <= end)
                .map(field -> new SoughtField(
                        type,
                        field,
                        rank,
                        text.substring(0, schema.span(field, key).start() - start),
                        text.substring(schema.span(field, key).end() - start)))
                .findFirst();
    }
}

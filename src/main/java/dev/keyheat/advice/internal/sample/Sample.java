package dev.keyheat.advice.internal.sample;

import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Records drawn at random from some keys of one row type, and what they show of the log's further columns. */
public final class Sample {
    private static final int MOST_COLUMNS = 64;
    private static final int EXAMPLES = 3;
    private static final int RECORDS_COMPARED = 200;

    /** A shorter value is found inside any key by chance. */
    private static final int SHORTEST_TELLING_VALUE = 4;

    /** A column with no more values than this spreads little, whatever its name. */
    private static final int FEW_VALUES = 16;

    private static final double NEARLY_ALL = 0.95;

    private final AccessIndex index;
    private final RowType type;
    private final KeySet keys;
    private final List<SampledRecord> draws;
    private final long population;
    private @Nullable List<ColumnProfile> columns;

    private Sample(AccessIndex index, RowType type, KeySet keys) {
        this.index = index;
        this.type = type;
        this.keys = keys;
        List<SampledRecord> drawn = SampledRecord.draw(index, keys);
        draws = SampledRecord.rowsOf(drawn);
        population = (long) keys.records(index) * draws.size() / drawn.size();
    }

    public static Sample of(AccessIndex index, RowType type) {
        return new Sample(index, type, type.keys());
    }

    /** Of some of a row type's keys. */
    public static Sample of(AccessIndex index, RowType type, KeySet keys) {
        return new Sample(index, type, keys);
    }

    public AccessIndex index() {
        return index;
    }

    public RowType type() {
        return type;
    }

    public KeySchema schema() {
        return type.schema();
    }

    /** The keys that it was drawn from. */
    public KeySet keys() {
        return keys;
    }

    /** In key order; never empty. */
    public List<SampledRecord> draws() {
        return draws;
    }

    public List<ColumnProfile> columns() {
        if (columns == null) {
            List<String> names =
                    index.columnNames().stream().limit(MOST_COLUMNS).toList();
            Map<String, @Nullable RowKey[]> values = valuesOf(names);
            columns = names.stream()
                    .map(name -> ColumnProfile.of(
                            name,
                            Objects.requireNonNull(values.get(name)),
                            draws,
                            population,
                            index.info().clock()))
                    .toList();
        }
        return columns;
    }

    /** The columns that a reader could look a row up by, and that the key does not hold already. The likeliest lead of a key comes first. */
    public List<ColumnProfile> identifiers() {
        return columns().stream()
                .filter(column -> column.isIdentifier()
                        && !index.statusColumn().equals(Optional.of(column.name()))
                        && !isInKey(column))
                .sorted(Comparator.comparing(
                                (ColumnProfile column) -> column.cardinality().values() <= FEW_VALUES)
                        .thenComparing(column -> ColumnRole.of(column.name()))
                        .thenComparingLong(column -> -column.cardinality().values()))
                .toList();
    }

    /** The first few {@link #identifiers} that belong to a row, and do not just say who is asking for it. */
    public List<ColumnProfile> identifiersOfRows(int most) {
        return identifiers().stream()
                .filter(column -> ColumnRole.of(column.name()) != ColumnRole.PLUMBING
                        && !Readers.lack(column.name(), index, draws))
                .limit(most)
                .toList();
    }

    /** Whether a column's value says what the fields ahead of some place hold, as a vehicle's id says its type. */
    public boolean tellsTheFieldsBefore(int place, ColumnProfile column) {
        @Nullable
        RowKey[] values =
                Objects.requireNonNull(valuesOf(List.of(column.name())).get(column.name()));
        Map<RowKey, List<RowKey>> firstSeen = new HashMap<>();
        List<Boolean> agreements = new ArrayList<>();
        for (int at = 0; at < values.length; at++) {
            RowKey value = values[at];
            List<RowKey> fields =
                    schema().values(draws.get(at).key()).stream().limit(place).toList();
            if (value != null && !fields.isEmpty()) {
                Optional.ofNullable(firstSeen.putIfAbsent(value, fields))
                        .map(fields::equals)
                        .ifPresent(agreements::add);
            }
        }
        return agreements.isEmpty() || Sampling.share(agreements, agrees -> agrees) >= NEARLY_ALL;
    }

    /** A few records to show: writes if there are any, and of keys that fit the schema if any do. */
    public List<SampledRecord> examples() {
        List<SampledRecord> some =
                Sampling.spread(preferring(draws, draw -> draw.operation() == Operation.WRITE), EXAMPLES);
        return preferring(some, draw -> !schema().spans(draw.key()).isEmpty());
    }

    /** By column, its value in each of the draws. */
    private Map<String, @Nullable RowKey[]> valuesOf(List<String> names) {
        Map<String, @Nullable RowKey[]> values = new HashMap<>();
        names.forEach(name -> values.put(name, new RowKey[draws.size()]));
        AccessIndex.Reader reader = index.reader();
        for (int at = 0; at < draws.size() && !names.isEmpty(); at++) {
            FurtherColumns further =
                    reader.read(draws.get(at).rank(), draws.get(at).record()).columns();
            for (int place = 0; place < further.size(); place++) {
                @Nullable RowKey[] column = values.get(further.name(place));
                if (column != null) {
                    column[at] = valueAt(further, place);
                }
            }
        }
        return values;
    }

    public static RowKey valueAt(FurtherColumns further, int place) {
        return RowKey.of(further.buffer(place), further.offset(place), further.length(place));
    }

    private boolean isInKey(ColumnProfile column) {
        AccessIndex.Reader reader = index.reader(List.of(column.name()));
        boolean namesField = schema().pattern().indexOf(column.name()) >= 0;
        return namesField
                || Sampling.share(Sampling.spread(draws, RECORDS_COMPARED), draw -> {
                            FurtherColumns further =
                                    reader.read(draw.rank(), draw.record()).columns();
                            RowKey value = further.size() == 0 ? null : valueAt(further, 0);
                            return value == null
                                    || schema().values(draw.key()).contains(value)
                                    || (value.length() >= SHORTEST_TELLING_VALUE
                                            && Span.characters(draw.key()).contains(Span.characters(value)));
                        })
                        >= NEARLY_ALL;
    }

    private static List<SampledRecord> preferring(List<SampledRecord> all, Predicate<SampledRecord> wanted) {
        List<SampledRecord> some = all.stream().filter(wanted).toList();
        return some.isEmpty() ? all : some;
    }
}

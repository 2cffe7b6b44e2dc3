package dev.keyheat.schema.internal.infer;

import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.Buckets;
import dev.keyheat.schema.internal.model.Cardinality;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.internal.KeyPattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Tells a field's kind from how its values behave. */
final class KindFinder {
    /** With more values than this, each stands for an entity, and not for a sort of entity. */
    private static final int MOST_CATEGORIES = 16;

    /** One byte's worth. */
    private static final int MOST_BUCKETS = 256;

    /** Fewer values than this can come in order by chance, as two tenants that take turns do. */
    private static final int FEWEST_MOVING_VALUES = 5;

    private static final int SALT_PROBES = 30;

    /** If this part of the keys also exist under another value, the value is part of what a row is. */
    private static final double PROBES_FOUND = 0.2;

    /** Nine numbers in ten differ from the next only in their last digit. Under a salt of two buckets, half as many neighbours do. */
    private static final double BY_ONE = 0.7;

    /** Rows that share its value, for each row, at which a field is an id. A short random suffix collides less. */
    private static final double SHARERS_OF_AN_ID = 0.5;

    /** The spans of one trace share its id for a moment. An entity comes back over at least this part of the log. */
    private static final double LIFE_OF_AN_ENTITY = 0.01;

    /** The part of the rows that must be read first, or used again later, for their keys to name entities. */
    private static final double USED_AGAIN = 0.15;

    private static final Pattern FREE_TEXT = Pattern.compile("(?s).{101,}|(\\S+ ){3}.*|[{\\[].*[}\\]]|-?\\d+\\.\\d+");

    private final FieldSample field;
    private final List<String> values;
    private final Cardinality cardinality;

    KindFinder(FieldSample field) {
        this.field = field;
        values = field.values();
        cardinality = Cardinality.of(values, field.sample().population());
    }

    Cardinality cardinality() {
        return cardinality;
    }

    /**
     * @param before the kinds of the earlier fields that vary
     * @param timeFollows whether a later field is a time that can be read, and that changes in the log
     */
    FieldKind kind(Encoding encoding, List<FieldKind> before, boolean timeFollows) {
        if (encoding.isTime()) {
            return FieldKind.TIME;
        } else if (cardinality.values() <= 1) {
            return FieldKind.CONSTANT;
        } else if (field.pattern().elements().get(field.element()) instanceof KeyPattern.Slot slot && slot.isTail()) {
            return FieldKind.TEXT;
        }
        boolean behindMover = before.stream().anyMatch(FieldKind::moves);
        Optional<FieldKind> moving = cardinality.values() < FEWEST_MOVING_VALUES
                ? Optional.empty()
                : new Ordering(field, cardinality).kind(!before.isEmpty() && !behindMover);
        // Entities that take their turns in order look like moments, but have times of their own behind them.
        if (moving.isPresent() && !(moving.get() == FieldKind.TIME && timeFollows && cardinality.recurs())) {
            return moving.get();
        } else if (!before.isEmpty()
                && (behindMover || !isUsedAgain())
                && (PartNumbers.areOfAJob(values) || PartNumbers.fill(field))) {
            return FieldKind.COUNTER;
        } else if (!behindMover && !before.contains(FieldKind.SALT) && isSalt(encoding)) {
            return FieldKind.SALT;
        } else if (cardinality.values() <= MOST_CATEGORIES && (cardinality.recurs() || isUsedAgain())) {
            return FieldKind.CATEGORY;
        } else if (!encoding.isBinary()
                && Sampling.share(Sampling.spread(values, 60), FREE_TEXT.asMatchPredicate()) > 0.5) {
            return FieldKind.TEXT;
        }
        // Behind a time, a counter or an entity, a row's own life says nothing of this field.
        boolean namesTheRow = !behindMover && !before.contains(FieldKind.ID) && !before.contains(FieldKind.UNIQUE);
        return recursAcrossRows() || (namesTheRow && isUsedAgain()) ? FieldKind.ID : FieldKind.UNIQUE;
    }

    /** Whether the values are 0, 1, 2 and so on, evenly used, ahead of a rest that alone tells the rows apart. */
    private boolean isSalt(Encoding encoding) {
        long buckets = cardinality.values();
        if (buckets > MOST_BUCKETS
                || !cardinality.recurs()
                || field.element() == field.pattern().elements().size() - 1) {
            return false;
        }
        return Buckets.areEven(values, buckets, encoding)
                && !countsByItself()
                && field.some(SALT_PROBES).filter(this::hasTwin).count()
                        < PROBES_FOUND * Math.min(SALT_PROBES, field.size());
    }

    /** Whether the keys behind each value count up by one, as a partition's offsets do. A salt has only a part of a sequence. */
    private boolean countsByItself() {
        AccessIndex index = field.sample().index();
        return Sampling.share(
                        field.some(SALT_PROBES).mapToObj(field.keys()::get).toList(), key -> {
                            String next =
                                    key.rank() + 1 < index.keys() ? Span.characters(index.key(key.rank() + 1)) : "";
                            int last = key.text().length() - 1;
                            return next.length() == last + 1
                                    && next.regionMatches(0, key.text(), 0, last)
                                    && next.charAt(last) == key.text().charAt(last) + 1
                                    && index.time(index.firstRecord(key.rank() + 1)) >= key.born();
                        })
                >= BY_ONE;
    }

    /** Whether a key is also written with another value in this field. */
    private boolean hasTwin(int key) {
        AccessIndex index = field.sample().index();
        String text = field.keys().get(key).text();
        Span span = field.spans().get(key);
        String other = values.get((key + values.size() / 2) % values.size());
        RowKey twin = Span.bytes(text.substring(0, span.start()) + other + text.substring(span.end()));
        int rank = index.rankOf(twin);
        // A reader asks every bucket of a random salt, so only writes show a twin, if the log has any.
        return !other.equals(values.get(key))
                && rank < index.keys()
                && index.key(rank).equals(twin)
                && (index.accesses(Operation.WRITE) == 0
                        || (field.keys().get(key).written()
                                && index.operation(index.firstRecord(rank)) == Operation.WRITE));
    }

    private boolean recursAcrossRows() {
        Map<String, List<SampledKey>> byValue = new HashMap<>();
        for (int key = 0; key < values.size(); key++) {
            byValue.computeIfAbsent(values.get(key), unused -> new ArrayList<>())
                    .add(field.keys().get(key));
        }
        double pairs = 0;
        DoubleStream.Builder lives = DoubleStream.builder();
        for (List<SampledKey> rows : byValue.values()) {
            if (rows.size() > 1) {
                pairs += rows.size() * (rows.size() - 1.0);
                LongSummaryStatistics born =
                        rows.stream().mapToLong(SampledKey::born).summaryStatistics();
                lives.add((double) (born.getMax() - born.getMin()));
            }
        }
        double sharers = pairs / values.size() * (field.sample().population() - 1) / Math.max(1, values.size() - 1);
        boolean manyEach = sharers >= MOST_CATEGORIES;
        return sharers >= SHARERS_OF_AN_ID && (manyEach || Sampling.median(lives.build()) >= shortLife());
    }

    private boolean isUsedAgain() {
        boolean namesOperations = field.sample().index().info().namesOperations();
        double shortLife = shortLife();
        return Sampling.share(
                        field.keys(), key -> (namesOperations && !key.written()) || key.last() - key.born() > shortLife)
                >= USED_AGAIN;
    }

    private double shortLife() {
        return LIFE_OF_AN_ENTITY * field.sample().index().bulk().time().length();
    }
}

package dev.keyheat.advice.internal.keys;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.internal.movement.Tail;
import dev.keyheat.advice.internal.movement.TailGroup;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Where in a tail's key something new would go, and which keys a rule for it covers. */
public final class TailKey {
    private final TailGroup group;
    private final Tail tail;
    private final Sample sample;
    private final TableSchema table;
    private final KeySchema schema;
    private final KeyField moving;
    private final int first;

    /** The sample is of the group's own keys. */
    public TailKey(TailGroup group, Sample sample, TableSchema table) {
        this.group = group;
        this.sample = sample;
        this.table = table;
        tail = group.leader();
        schema = tail.schema();
        moving = tail.behindSalt().orElse(tail.field());
        first = plan(false)
                .places()
                .aheadOf(isBehindADisguisedDate() ? schema.fields().get(moving.index() - 1) : moving);
    }

    /** What stands ahead of a time of day and has one value at a time is the day, perhaps as a hash. */
    private boolean isBehindADisguisedDate() {
        return tail.isATimeOfDay()
                && moving.index() > 0
                && group.kind() == Kind.TIMESTAMP_FIRST
                && group.stems().size() > 1
                && schema.fields().get(moving.index() - 1).varies();
    }

    public KeyField moving() {
        return moving;
    }

    /** The first field of what moves: the moving one, or its name in {@code name=value}. */
    public int first() {
        return first;
    }

    /** For the whole row type, or for the prefixes that have a tail. */
    public KeyPlan plan(boolean ownPrefixesOnly) {
        return KeyPlan.forPrefixes(
                sample.index(), table, group.type(), schema, ownPrefixesOnly ? wholeFields() : List.of(RowKey.EMPTY));
    }

    /**
     * Whether the rest of the row type does not move, so that only the prefixes that do should change.
     *
     * @param all a sample of the whole row type
     */
    public boolean isAnException(Sample all) {
        RowType type = group.type();
        if (group.stems().stream()
                        .anyMatch(stem -> stem.length() <= type.prefix().length())
                || !isBehindAPrefix(moving.index())) {
            return false;
        }
        List<RowKey> others = all.draws().stream()
                .filter(draw -> !sample.keys().contains(draw.rank()))
                .flatMap(draw -> Stream.ofNullable(schema.value(moving, draw.key())))
                .toList();
        return moving.kind().moves()
                ? moving.encoding().isTime()
                        && Sampling.share(
                                        others,
                                        value -> moving.encoding().millis(value).isEmpty())
                                > 0.5
                : 2 * sample.keys().size() < type.keys().size();
    }

    /** Whether any field ahead of a place varies. */
    public boolean isBehindAPrefix(int place) {
        return schema.fields().stream().limit(place).anyMatch(KeyField::varies);
    }

    /** The salt that stands right ahead of what moves, if one does. */
    public Optional<KeyField> oldSalt() {
        return Optional.of(schema.fields().get(Math.max(0, first - 1)))
                .filter(field -> field.index() < first
                        && (field.kind() == FieldKind.SALT || tail.behindSalt().isPresent() || isARemainder(field))
                        && isPrefixAtFault());
    }

    /** Whether a field is the remainder of what moves, and leaves most of its buckets empty. */
    public boolean isARemainder(KeyField field) {
        return Remainder.wastedDivisor(field, moving, schema, sample).isPresent();
    }

    public boolean isPrefixAtFault() {
        return group.kind() == Kind.LOW_CARDINALITY_PREFIX || tail.behindSalt().isPresent();
    }

    /** Whether a new key puts something ahead of a date that stands before what moves. */
    public boolean passesADate() {
        return isBehindADisguisedDate()
                || schema.fields().subList(first, moving.index()).stream()
                        .anyMatch(field -> field.encoding().isTime());
    }

    /** A date that the new key passes is left out, since tomorrow's keys must be in the rule's scope too. */
    private List<RowKey> wholeFields() {
        return group.tails().stream()
                .map(one -> {
                    KeyField end = passesADate() && one.schema().equals(schema)
                            ? schema.fields().get(first)
                            : one.field();
                    return one.example()
                            .slice(0, one.schema().span(end, one.example()).start());
                })
                .toList();
    }
}

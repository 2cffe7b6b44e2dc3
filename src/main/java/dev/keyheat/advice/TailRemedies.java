package dev.keyheat.advice;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.template.KeyTemplate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The key changes that could break up a group of tails: each puts something that varies ahead of what moves. */
final class TailRemedies {
    private static final int MOST_OF_A_SORT = 3;

    private final TailGroup group;
    private final Tail tail;
    private final Sample sample;
    private final KeyPlan plan;
    private final List<Span> segments;

    /** The first and the last segment of the moving field, counted from 1. */
    private final int first;

    private final int last;

    /** The sample is of the group's own keys. */
    TailRemedies(TailGroup group, Sample sample) {
        this.group = group;
        this.sample = sample;
        AccessIndex index = sample.index();
        tail = group.leader();
        plan = new KeyPlan(sample, tail.example());
        segments = Span.segments(tail.example(), index.delimiter());
        first = 1 + Span.segmentAt(segments, tail.moving().start());
        last = 1 + Span.segmentAt(segments, tail.moving().end() - 1);
    }

    FixSearch.Options options() {
        List<Candidate> candidates = new ArrayList<>();
        if (tail.drive() == Tail.Drive.COUNTER || tail.drive() == Tail.Drive.ORDERED_ID) {
            candidates.add(reversal());
        }
        mostVaried(sample.segments().stream()
                        .filter(field -> field.position() > last && field.position() <= plan.segments()))
                .forEach(field -> candidates.add(move(field)));
        candidates.addAll(moveWithinSegment());
        if (group.kind() != Kind.SEQUENTIAL_ID) {
            mostVaried(sample.columns().stream().filter(field -> field.recurs() && !sample.isInKey(field)))
                    .forEach(column -> candidates.addAll(promotions(column)));
        }
        // Other tenants and other days have keys of the same shape, and are meant to change as well.
        UnaryOperator<Candidate> scoped = candidate ->
                group.kind() == Kind.HOT_PREFIX || hasDatedStem() ? candidate : candidate.mindingOthers(sample);
        return new FixSearch.Options(
                candidates.stream().map(scoped).toList(),
                buckets -> scoped.apply(salt(buckets)),
                replacesSalt() ? group.share() : tail.share());
    }

    private static List<Field> mostVaried(Stream<Field> fields) {
        return fields.filter(Field::isIdentifier)
                .sorted(Comparator.comparing((Field field) -> !field.recurs())
                        .thenComparingLong(field -> -field.values()))
                .limit(MOST_OF_A_SORT)
                .toList();
    }

    private Candidate reversal() {
        return new Candidate(
                "Reverse the id",
                Prose.of("Its fastest-changing end then comes first, so ids in a row land far apart. A reader who"
                        + " knows the id still finds its row at once; a range of ids is no longer a range of keys."),
                plan.filtering(first, "reverse"));
    }

    /** A constant word just before an identifier is its name, as in {@code vehicle_00001}, and moves with it. */
    private Candidate move(Field field) {
        int position = field.position();
        int start = position - 1 > last && sample.segments().get(position - 2).isConstant() ? position - 1 : position;
        return new Candidate(
                "Put " + sample.nameOf(field) + " ahead of the " + movingName(),
                Prose.of(
                        "It has {}, such as {}, so writes of one moment go to as many places.",
                        field.recurs() ? field.cardinality() : "a value of its own in most rows",
                        segments.get(position - 1).of(tail.example())),
                plan.join(
                        plan.before(first),
                        plan.field(start, position),
                        plan.field(first, start - 1),
                        plan.from(position + 1)));
    }

    /** Where an id follows a time with no delimiter between them, the key is cut at fixed bytes. */
    private List<Candidate> moveWithinSegment() {
        Span moving = tail.moving();
        if (tail.drive() != Tail.Drive.TIME
                || segments.get(last - 1).end() - moving.end() < 2
                || !stemsAreEquallyLong()) {
            return List.of();
        }
        return List.of(new Candidate(
                "Put the rest of the key ahead of the time",
                Prose.of(
                        "What follows the time, such as {}, differs between writers, so they go to different places.",
                        new Span(moving.end(), tail.example().length()).of(tail.example())),
                KeyTemplate.parse(slice(0, moving.start())
                        + slice(moving.end(), Integer.MAX_VALUE)
                        + slice(moving.start(), moving.end()))));
    }

    private List<Candidate> promotions(Field column) {
        String field = KeyPlan.field(column.source());
        Candidate inserted = new Candidate(
                "Promote " + column.name() + " ahead of the " + movingName(),
                Prose.of(
                        "That column has {}, so writes of one moment go to as many places. Readers must know it.",
                        column.cardinality()),
                plan.join(plan.before(first), field, plan.from(first)));
        if (group.kind() != Kind.LOW_CARDINALITY_PREFIX || first == 1) {
            return List.of(inserted);
        }
        Candidate replacing = new Candidate(
                "Lead with " + column.name() + " instead",
                Prose.of(
                        "That column has {} where the prefix has {}. Keep the old prefix in a column.",
                        column.cardinality(),
                        Figures.whole(group.prefixes())),
                plan.join(field, plan.from(first)));
        return List.of(replacing, inserted);
    }

    private Candidate salt(int buckets) {
        String salt = "salt:" + buckets;
        Prose reason = Prose.of(
                "A hash sends each row to one of {} buckets, each with a tail of its own. A point read stays one"
                        + " request; a scan must ask every bucket.",
                buckets);
        if (replacesSalt()) {
            return new Candidate(
                    "Salt into " + buckets + " buckets instead of " + group.prefixes(),
                    reason,
                    plan.join(plan.from(first, salt), plan.from(first)));
        } else if (group.kind() == Kind.HOT_PREFIX && first > 1) {
            return new Candidate(
                    "Salt into " + buckets + " buckets after the prefix",
                    reason,
                    plan.join(plan.before(first), plan.from(first, salt), plan.from(first)));
        }
        return new Candidate("Salt into " + buckets + " buckets", reason, plan.salted(buckets));
    }

    /** Whether the prefixes are 0, 1, 2 and so on, evenly loaded, and so a salt already. */
    boolean replacesSalt() {
        return group.kind() == Kind.LOW_CARDINALITY_PREFIX
                && first == 2
                && tail.share() * group.prefixes() < 1.4 * group.share()
                && group.stems().stream()
                        .map(stem -> Span.characters(
                                sample.index().delimiter().split(stem).get(0)))
                        .allMatch(text -> text.matches("\\d{1,4}") && Integer.parseInt(text) < group.prefixes());
    }

    private boolean hasDatedStem() {
        return sample.segments().stream().limit(first - 1).anyMatch(field -> field.look() == Field.Look.TIME);
    }

    private boolean stemsAreEquallyLong() {
        return group.stems().stream().map(RowKey::length).distinct().count() == 1;
    }

    private String movingName() {
        return tail.drive() == Tail.Drive.COUNTER ? "counter" : "time";
    }

    private static String slice(int from, int to) {
        return from == to ? "" : "{key|slice:" + (from + 1) + ".." + (to == Integer.MAX_VALUE ? "" : to) + "}";
    }
}

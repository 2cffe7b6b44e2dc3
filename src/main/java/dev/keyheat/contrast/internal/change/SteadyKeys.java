package dev.keyheat.contrast.internal.change;

import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Bisection;
import dev.keyheat.access.internal.time.Dates;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.ScopedKeys;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.template.internal.Claim;
import dev.keyheat.template.internal.Claims;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Keys with their moving fields set aside, so that {@code metrics#1736935200#web} of yesterday and
 * {@code metrics#1737021600#web} of today are both {@code metrics#*#web}.
 */
public final class SteadyKeys {
    /** A steady key starts with the number of its row type, which keeps each type's keys together. */
    static final int TYPE_BYTES = 2;

    private static final byte SET_ASIDE = '*';

    /** The times in the keys of one table lie within some twenty years of each other. */
    private static final long NEAR = 20 * 365 * Dates.DAY;

    /** For the keys from one up to the next rule's. */
    private record Rule(RowKey from, RowType type, List<KeyField> moving, boolean oldForm) {
        Rule ofAnOldForm() {
            return new Rule(from, type, moving, true);
        }
    }

    /** Keys that are compared as one row type. Those of a form that the later side has given up are another. */
    private record Group(RowKey prefix, boolean oldForm) {}

    private final AccessIndex before;
    private final boolean byEntity;

    /** The later side's. Both sides have the same, but for a row type whose key has been given another form. */
    private final List<Rule> rules = new ArrayList<>();

    private final List<Rule> earlyRules = new ArrayList<>();

    /** The first rules are for these, one each. Those from {@link #firstEdge} on are for all other keys, in key order. */
    private final Claims patterns;

    private final int firstEdge;
    private final List<Group> groups;
    private final List<RowType> types;

    /** @param byEntity whether the row types behind an id stay together, so that all rows of one entity are a range */
    SteadyKeys(AccessIndex before, AccessIndex after, boolean byEntity, Progress progress) {
        this.byEntity = byEntity;
        this.before = before;
        List<TableSchema> schemas = List.of(Schemas.of(after, progress), Schemas.of(before, progress));
        List<Claim> claims = schemas.stream()
                .flatMap(schema -> schema.rowTypes().stream())
                .flatMap(type -> type.scope().claims().stream())
                .distinct()
                .toList();
        List<Scope> worded =
                claims.stream().filter(Claim::isPattern).map(Scope::of).toList();
        patterns = new Claims(worded);
        List<KeySet> earlyWorded = ScopedKeys.of(before, worded);
        List<KeySet> lateWorded = ScopedKeys.of(after, worded);
        for (int at = 0; at < worded.size(); at++) {
            addRule(RowKey.EMPTY, earlyWorded.get(at), after, lateWorded.get(at), schemas);
        }
        firstEdge = rules.size();
        List<RowKey> edges = Stream.concat(
                        Stream.of(RowKey.EMPTY),
                        claims.stream()
                                .map(Claim::stem)
                                .flatMap(prefix ->
                                        Stream.concat(Stream.of(prefix), Stream.ofNullable(prefix.prefixEnd()))))
                .distinct()
                .sorted()
                .toList();
        KeySet earlyTaken = KeySet.union(earlyWorded);
        KeySet lateTaken = KeySet.union(lateWorded);
        for (int edge = 0; edge < edges.size(); edge++) {
            addRule(
                    edges.get(edge),
                    KeySet.of(between(before, edges, edge)).without(earlyTaken),
                    after,
                    KeySet.of(between(after, edges, edge)).without(lateTaken),
                    schemas);
        }
        Map<Group, RowType> byGroup =
                new TreeMap<>(Comparator.comparing(Group::prefix).thenComparing(Group::oldForm));
        Stream.concat(rules.stream(), earlyRules.stream())
                .forEach(rule -> byGroup.putIfAbsent(groupOf(rule), rule.type));
        groups = List.copyOf(byGroup.keySet());
        types = List.copyOf(byGroup.values());
    }

    /** @param schemas the later side's, and then the earlier's */
    private void addRule(RowKey from, KeySet earlyKeys, AccessIndex after, KeySet lateKeys, List<TableSchema> schemas) {
        KeyRange early = earlyKeys.isEmpty() ? new KeyRange(0, 0) : earlyKeys.extent();
        KeyRange late = lateKeys.isEmpty() ? new KeyRange(0, 0) : lateKeys.extent();
        List<RowType> seen = Stream.concat(
                        Stream.of(late)
                                .filter(keys -> !keys.isEmpty())
                                .map(keys -> schemas.get(0).at(keys.from())),
                        Stream.of(early)
                                .filter(keys -> !keys.isEmpty())
                                .map(keys -> schemas.get(1).at(keys.from())))
                .sorted(Comparator.comparing(type -> !type.isBehindAnId()))
                .toList();
        if (seen.isEmpty()) {
            return;
        }
        if (seen.size() > 1
                && seen.get(0).isBehindAnId() == seen.get(1).isBehindAnId()
                && haveTheirTimesElsewhere(seen.get(0).schema(), seen.get(1).schema())) {
            rules.add(rule(from, seen.subList(0, 1), false, false));
            earlyRules.add(rule(from, seen.subList(1, 2), false, false).ofAnOldForm());
        } else {
            rules.add(rule(
                    from,
                    seen,
                    holdsMiddle(before, early, after, late) && holdsMiddle(after, late, before, early),
                    Drift.between(before, early, after, late)));
            earlyRules.add(rules.get(rules.size() - 1));
        }
    }

    /** Whether both have a time, and neither finds it in the other's keys, as when a release swaps two fields. */
    private static boolean haveTheirTimesElsewhere(KeySchema one, KeySchema other) {
        return missesItsTime(one, other.example()) && missesItsTime(other, one.example());
    }

    /** False for a schema with no time. The digits of an id may read as a date, but not as one near the schema's own. */
    private static boolean missesItsTime(KeySchema schema, RowKey key) {
        return schema.fields().stream()
                .filter(field -> field.encoding().isTime())
                .findFirst()
                .filter(time -> {
                    long own = time.encoding().millis(time.example()).orElse(0);
                    return Stream.ofNullable(schema.value(time, key))
                            .flatMapToLong(value -> time.encoding().millis(value).stream())
                            .noneMatch(millis -> Math.abs(millis - own) < NEAR);
                })
                .isPresent();
    }

    /** Whether two neighbouring keys agree up to a field that moves on, so that no rate can be compared across them. */
    public boolean differOnlyByMoving(RowKey one, RowKey other) {
        Rule rule = ruleOf(one);
        if (rule.moving.isEmpty() || !groupOf(rule).equals(groupOf(ruleOf(other)))) {
            return false;
        }
        List<Span> spans = rule.type.schema().spans(one);
        return spans.isEmpty()
                || one.sharedLength(other)
                        >= spans.get(rule.moving.get(0).index()).start();
    }

    boolean areByEntity() {
        return byEntity;
    }

    /** In the order of their numbers. */
    List<RowType> types() {
        return types;
    }

    static int typeOf(byte[] steady) {
        return (steady[0] & 0xFF) << Byte.SIZE | (steady[1] & 0xFF);
    }

    /** What sorts before every steady key of a row type. */
    static byte[] startOf(int type) {
        return new byte[] {(byte) (type >>> Byte.SIZE), (byte) type};
    }

    /** Gives the steady key of each rank of one of the two indexes. It is for one thread. */
    IntFunction<byte[]> reader(AccessIndex index) {
        List<Rule> own = index == before ? earlyRules : rules;
        int[] firstRanks =
                own.stream().mapToInt(rule -> index.rankOf(rule.from)).toArray();
        int[] numbers =
                own.stream().mapToInt(rule -> groups.indexOf(groupOf(rule))).toArray();
        AccessIndex.Reader reader = index.reader();
        return rank -> {
            RowKey key = reader.key(rank);
            int rule = patterns.find(key);
            if (rule == Claims.NONE) {
                rule = Bisection.first(firstEdge, firstRanks.length, at -> firstRanks[at] > rank) - 1;
            }
            return steady(key, own.get(rule), numbers[rule]);
        };
    }

    private static byte[] steady(RowKey key, Rule rule, int type) {
        byte[] bytes = key.toBytes();
        byte[] steady = Arrays.copyOf(startOf(type), TYPE_BYTES + bytes.length + rule.moving.size());
        List<Span> spans =
                rule.moving.isEmpty() ? List.of() : rule.type.schema().spans(key);
        int length = TYPE_BYTES;
        int copied = 0;
        for (KeyField field : spans.isEmpty() ? List.<KeyField>of() : rule.moving) {
            Span span = spans.get(field.index());
            System.arraycopy(bytes, copied, steady, length, span.start() - copied);
            length += span.start() - copied;
            steady[length++] = SET_ASIDE;
            copied = span.end();
        }
        System.arraycopy(bytes, copied, steady, length, bytes.length - copied);
        length += bytes.length - copied;
        return length == steady.length ? steady : Arrays.copyOf(steady, length);
    }

    private Group groupOf(Rule rule) {
        return new Group(byEntity ? rule.type.prefix() : rule.type.name(), rule.oldForm);
    }

    private Rule ruleOf(RowKey key) {
        int past = Bisection.first(
                firstEdge, rules.size(), edge -> rules.get(edge).from.compareTo(key) > 0);
        int pattern = patterns.find(key);
        int at = pattern == Claims.NONE ? Math.max(0, past - 1) : pattern;
        return (earlyRules.get(at).oldForm && missesItsTime(rules.get(at).type.schema(), key) ? earlyRules : rules)
                .get(at);
    }

    /**
     * A time always moves on. Where both sides' keys lie among each other, ranges of unique values can be compared as
     * they are, and so can ids that only one side happens to walk in order. Keys that drift with no such field to explain it do so by their first.
     */
    private static Rule rule(RowKey from, List<RowType> seen, boolean mingled, boolean drifts) {
        boolean allCount = seen.stream()
                .allMatch(type -> type.schema().fields().stream().anyMatch(field -> field.kind() == FieldKind.COUNTER));
        Predicate<KeyField> moves = field -> switch (field.kind()) {
            case TIME -> true;
            case COUNTER -> allCount || !mingled;
            case UNIQUE -> !mingled;
            default -> false;
        };
        return seen.stream()
                .map(type -> new Rule(from, type, moving(type, moves, drifts), false))
                .reduce((one, other) -> other.moving.size() > one.moving.size() ? other : one)
                .orElseThrow();
    }

    private static List<KeyField> moving(RowType type, Predicate<KeyField> moves, boolean drifts) {
        List<KeyField> fields = type.schema().fields();
        return drifts && fields.stream().noneMatch(moves)
                ? fields.stream()
                        .filter(field -> field.kind() != FieldKind.CONSTANT)
                        .limit(1)
                        .toList()
                : fields.stream().filter(moves).toList();
    }

    private static KeyRange between(AccessIndex index, List<RowKey> edges, int edge) {
        return new KeyRange(
                index.rankOf(edges.get(edge)),
                edge + 1 < edges.size() ? index.rankOf(edges.get(edge + 1)) : index.keys());
    }

    /** Whether one side's keys lie on both sides of the other's middle key. */
    private static boolean holdsMiddle(AccessIndex index, KeyRange keys, AccessIndex other, KeyRange theirs) {
        if (keys.isEmpty() || theirs.isEmpty()) {
            return false;
        }
        int rank = index.rankOf(other.key(theirs.from() + theirs.size() / 2));
        return rank > keys.from() && rank < keys.to();
    }
}

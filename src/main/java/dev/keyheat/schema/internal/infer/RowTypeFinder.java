package dev.keyheat.schema.internal.infer;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.KeyScope;
import dev.keyheat.schema.internal.declared.DeclaredType;
import dev.keyheat.schema.internal.infer.TypesBehindIds.Worded;
import dev.keyheat.schema.internal.layout.Values;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.ScopedKeys;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.template.internal.Claim;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds a table's row types: leading constants whose keys differ in shape or in how they move, and such words
 * behind an id. Leading values whose keys are alike, such as {@code sedan#} and {@code truck#}, are one row type with a category in front.
 */
public final class RowTypeFinder {
    /** Enough for values that come twice in a table to meet in the sample; see {@link #sampleSize}. */
    private static final int FEWEST_KEYS_FOR_KINDS = 2_000;

    private static final int MOST_KEYS_FOR_KINDS = 24_000;

    /** A region, a tenant and then the row type is as deep as keys go. */
    private static final int DEEPEST = 3;

    /** Words that all keys share, such as an app's name and its version, are no level. They end within this many bytes. */
    private static final int LONGEST_NAMESPACE = 64;
    /** A row type too small to be drawn among all keys is drawn among those that the larger ones leave. */
    private static final int ROUNDS = 3;

    /** Fewer starts of scans may just be where a job cuts the table into pieces. */
    private static final int FEWEST_BOUNDS_OF_A_TYPE = 20;

    /** If fewer of a declared row type's keys than this fit its schema, the user is told. */
    private static final double FITTING_WELL = 0.99;

    /**
     * The keys of one claim, less those that narrower claims took out.
     * @param constant the part of the claim's stem that is fields of its own: all of it, unless it ends inside a time
     * @param oneOfMany whether its leading value is data, and not from a list of row types: one of many, or a name
     */
    private record Group(Claim claim, RowKey constant, KeySet keys, boolean oneOfMany) {
        Group(RowKey prefix, KeySet keys) {
            this(Claim.prefix(prefix), prefix, keys, false);
        }

        Group with(KeySet others) {
            return new Group(claim, constant, others, false);
        }
    }

    /** Groups of one shape. */
    private record Alike(KeyShape shape, List<Group> groups) {}

    private final AccessIndex index;
    private final Progress progress;

    private RowTypeFinder(AccessIndex index, Progress progress) {
        this.index = index;
        this.progress = progress;
    }

    /** Keys that no declared row type claims are inferred. Throws a {@link KeyheatException} if one fits no key. */
    public static TableSchema find(AccessIndex index, List<DeclaredType> declared, Progress progress) {
        RowTypeFinder finder = new RowTypeFinder(index, progress);
        List<KeySet> claimed =
                ScopedKeys.of(index, declared.stream().map(DeclaredType::scope).toList());
        List<RowType> types = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        for (int at = 0; at < declared.size(); at++) {
            finder.declare(declared.get(at), claimed.get(at), warnings).ifPresent(types::add);
        }
        // A filter may have left only row types that the user said nothing of.
        if (types.isEmpty() && !declared.isEmpty() && index.frame() == index) {
            throw finder.fitsNoKey(declared.get(0), KeySet.of(index.whole().keys()));
        }
        KeySet rest = KeySet.of(index.whole().keys()).without(KeySet.union(claimed));
        if (!rest.isEmpty()) {
            types.addAll(finder.infer(rest));
        }
        return new TableSchema(types, warnings, reach(index, types));
    }

    /** The prefix outside which a fix must change nothing, since a filter has hidden the table's other keys. */
    private static RowKey reach(AccessIndex index, List<RowType> types) {
        RowKey scope = index.scope().map(KeyScope::sharedPrefix).orElse(RowKey.EMPTY);
        RowKey own = types.get(0).prefix();
        AccessIndex frame = index.frame();
        boolean hidesOthers =
                types.size() == 1 && frame != index && frame.keysWithPrefix(own).size() < frame.keys();
        return hidesOthers && own.length() > scope.length() ? own : scope;
    }

    private Optional<RowType> declare(DeclaredType type, KeySet keys, List<String> warnings) {
        if (keys.isEmpty()) {
            warnings.add("The log has no key of the row type " + type.pattern() + ".");
            return Optional.empty();
        }
        SchemaFinder finder = new SchemaFinder(KeySample.ofKeys(index, keys, sampleSize(keys)));
        double fitting = finder.fitting(type.pattern());
        if (fitting == 0) {
            throw fitsNoKey(type, keys);
        } else if (fitting < FITTING_WELL) {
            warnings.add("About " + Figures.percent(1 - fitting) + " of the keys of " + type.pattern()
                    + " do not fit it. They have no fields, and a fix leaves them as they are.");
        }
        return Optional.of(new RowType(type.scope(), keys, keys.accesses(index), finder.complete(type), true));
    }

    private KeyheatException fitsNoKey(DeclaredType type, KeySet keys) {
        RowKey key = KeySample.ofKeys(index, keys, 1).keys().get(0).key();
        return new KeyheatException("No key of this log fits the key schema " + type.pattern() + ". One key is \""
                + key.slice(0, Math.min(key.length(), 120)) + "\", of " + Figures.counted(key.length(), "byte")
                + ". Check the delimiters and widths.");
    }

    private List<RowType> infer(KeySet keys) {
        List<Alike> shapes = split(new Group(RowKey.EMPTY, keys), 1);
        if (shapes.size() > 1) {
            return withScanBounds(shapes, keys).stream()
                    .map(alike -> rowType(alike.groups))
                    .toList();
        }
        RowKey stem = new LeadingValues(index, keys, RowKey.EMPTY).stem();
        boolean text = Values.isText(Span.characters(stem) + "a");
        return List.of(amongHiddenTypes(rowType(List.of(new Group(text ? stem : RowKey.EMPTY, keys)))));
    }

    /** A filter may have left one row type behind an id. It keeps its pattern, so that a fix leaves the hidden ones alone. */
    private RowType amongHiddenTypes(RowType only) {
        KeySchema schema = only.schema();
        boolean worded = schema.fields().stream()
                .skip(schema.firstVarying().index() + 1L)
                .anyMatch(field -> field.kind() == FieldKind.CONSTANT);
        if (index.frame() == index || !worded) {
            return only;
        }
        Scope scope = find(index.frame(), List.of(), progress)
                .typeOf(schema.example())
                .scope();
        return scope.hasPatterns()
                        && ScopedKeys.of(index, List.of(scope)).get(0).equals(only.keys())
                ? new RowType(scope, only.keys(), only.accesses(), schema, false)
                : only;
    }

    /** A group's keys by shape; an empty list if they are all alike. */
    private List<Alike> split(Group group, int depth) {
        progress.check();
        LeadingValues leading = new LeadingValues(index, group.keys, group.claim.key());
        RowKey stem = leading.stem();
        List<Alike> shapes = new ArrayList<>();
        List<Worded> worded = new TypesBehindIds(index, stem, progress).among(group.keys);
        worded.forEach(
                one -> add(new Group(one.pattern(), one.pattern().stem(), one.keys(), false), one.shape(), shapes));
        List<Group> parts = worded.isEmpty()
                ? byLeadingValue(group, leading)
                : partsOfRest(group.keys.without(TypesBehindIds.keysOf(worded)), stem);
        if (worded.isEmpty() && parts.size() < 2) {
            boolean longer = !parts.isEmpty()
                    && stem.length() < LONGEST_NAMESPACE
                    && parts.get(0).constant.length() > stem.length();
            return longer ? split(parts.get(0), depth) : List.of();
        }
        int unclaimed = parts.stream()
                .filter(part -> part.claim.key().equals(stem))
                .mapToInt(part -> part.keys.size())
                .sum();
        // What follows the first part of a name is the rest of it, and among thousands a few rows differ by chance.
        boolean names = leading.areNames();
        boolean many = (parts.size() > LeadingValues.FEW && unclaimed > parts.size()) || names;
        for (Group part : parts) {
            boolean deeper = !(names && stem.length() == 0)
                    && depth < DEEPEST
                    && parts.size() <= LeadingValues.FEW
                    && !part.constant.equals(stem);
            List<Alike> inner = deeper ? split(part, depth + 1) : List.of();
            if (inner.isEmpty()) {
                add(part, stem, many, shapes);
            }
            for (Alike alike : inner) {
                for (Group leaf : alike.groups) {
                    if (leaf.claim.isPattern()) {
                        add(leaf, alike.shape, shapes);
                    } else {
                        add(leaf, stem, many, shapes);
                    }
                }
            }
        }
        return shapes.size() > 1 ? shapes : List.of();
    }

    /** What the row types behind ids leave. Its leading values are those ids, unless they are few. */
    private List<Group> partsOfRest(KeySet keys, RowKey stem) {
        if (keys.isEmpty() || !KeySample.holdsRows(index, keys)) {
            return List.of();
        }
        Group rest = new Group(stem, keys);
        List<Group> parts = byLeadingValue(rest, new LeadingValues(index, keys, stem));
        return parts.size() <= LeadingValues.FEW ? parts : List.of(rest);
    }

    /** A group for each constant that may start a row type. Any keys with none come first, under the stem. */
    private List<Group> byLeadingValue(Group group, LeadingValues leading) {
        List<RowKey> prefixes = new ArrayList<>();
        RowKey stem = leading.stem();
        KeySet rest = group.keys;
        for (int round = 0; round < ROUNDS && !rest.isEmpty(); round++) {
            List<RowKey> found = round == 0 ? leading.prefixes() : leadsOfRest(rest, stem);
            if (found.isEmpty() || prefixes.size() > 2 * LeadingValues.FEW) {
                break;
            }
            prefixes.addAll(found);
            rest = rest.without(KeySet.withPrefixes(index, found));
        }
        List<RowKey> times = rest.isEmpty() ? List.of() : LeadingTimes.prefixes(index, rest, stem);
        prefixes.addAll(times);
        rest = rest.without(KeySet.withPrefixes(index, times));
        List<KeySet> keys = ScopedKeys.of(
                index, prefixes.stream().map(Claim::prefix).map(Scope::of).toList());
        List<Group> parts = new ArrayList<>(List.of(new Group(stem, rest)));
        for (int at = 0; at < prefixes.size(); at++) {
            RowKey prefix = prefixes.get(at);
            parts.add(new Group(
                    Claim.prefix(prefix),
                    times.contains(prefix) ? stem : prefix,
                    group.keys.within(keys.get(at)),
                    false));
        }
        parts.removeIf(part -> part.keys.isEmpty());
        if (KeySample.holdsRows(index, group.keys)) {
            List<Group> withRows = parts.stream()
                    .filter(part -> KeySample.holdsRows(index, part.keys))
                    .toList();
            boolean few = parts.size() <= LeadingValues.FEW;
            parts.removeIf(part -> !withRows.contains(part) && !(few && isOnlyScanned(part, stem, withRows)));
        }
        return parts;
    }

    /** An index that the log never writes has no logged row, but its scans keep to a word of their own. */
    private boolean isOnlyScanned(Group part, RowKey stem, List<Group> others) {
        Function<Group, String> word = group -> Span.characters(group.constant).replaceAll("\\P{Alpha}", "");
        KeyRange keys = part.keys.extent();
        RowKey end = part.constant.prefixEnd();
        return part.constant.length() > stem.length()
                && keys.size() >= FEWEST_BOUNDS_OF_A_TYPE
                && others.stream().map(word).noneMatch(word.apply(part)::equals)
                && Sampling.share(
                                Sampling.scatter(keys.from(), keys.size(), FEWEST_BOUNDS_OF_A_TYPE)
                                        .boxed()
                                        .toList(),
                                rank -> {
                                    Scan scan = index.scan(index.firstRecord(rank));
                                    RowKey endKey = scan == null ? null : scan.endKey();
                                    return endKey == null || end == null || endKey.compareTo(end) <= 0;
                                })
                        > 0.5;
    }

    /** The keys that are left may all start with one value, which is then their stem and no proposal. */
    private List<RowKey> leadsOfRest(KeySet rest, RowKey stem) {
        LeadingValues leading = new LeadingValues(index, rest, stem);
        return leading.stem().length() > stem.length() ? List.of(leading.stem()) : leading.prefixes();
    }

    /** @param stem what stands ahead of the values that tell the group from the others */
    private void add(Group group, RowKey stem, boolean oneOfMany, List<Alike> shapes) {
        progress.check();
        add(
                new Group(group.claim, group.constant, group.keys, oneOfMany || group.oneOfMany),
                KeyShape.of(
                        KeySample.ofKeys(index, group.keys, KeyShape.KEYS_LOOKED_AT), group.constant, stem.length()),
                shapes);
    }

    private void add(Group group, KeyShape shape, List<Alike> shapes) {
        for (Alike alike : shapes) {
            Group first = alike.groups.get(0);
            if (alike.shape.isLike(shape, !(group.oneOfMany && first.oneOfMany))
                    && outline(first.claim).equals(outline(group.claim))
                    && KeySample.holdsRows(index, first.keys) == KeySample.holdsRows(index, group.keys)) {
                alike.groups.add(group);
                return;
            }
        }
        shapes.add(new Alike(shape, new ArrayList<>(List.of(group))));
    }

    /** A pattern's stem, stars and marks. A shape starts at the word, so one schema fits two patterns only if these agree too. */
    private static String outline(Claim claim) {
        return claim.isPattern() ? claim.stem() + claim.toString().replaceAll("[\\w-]", "") : "";
    }

    private RowType rowType(List<Group> groups) {
        progress.check();
        KeySet keys = KeySet.union(groups.stream().map(Group::keys).toList());
        // A prefix that lies under another of the same row type adds nothing.
        Scope scope = new Scope(groups.stream()
                .map(Group::claim)
                .filter(claim ->
                        groups.stream().noneMatch(other -> !other.claim.equals(claim) && other.claim.holds(claim)))
                .toList());
        KeySchema schema = new SchemaFinder(KeySample.ofKeys(index, keys, sampleSize(keys)))
                .infer(groups.stream()
                        .filter(group -> scope.claims().stream()
                                .allMatch(claim -> claim.stem().equals(group.claim.stem())))
                        .map(Group::constant)
                        .findFirst()
                        .orElse(RowKey.EMPTY));
        return new RowType(scope, keys, keys.accesses(index), schema, false);
    }

    /** The bound of a scan is no row, and so of no shape. It goes with the keys that come next, which the scan reads. */
    private static List<Alike> withScanBounds(List<Alike> shapes, KeySet all) {
        List<Group> groups =
                shapes.stream().flatMap(alike -> alike.groups.stream()).toList();
        Map<Group, List<KeyRange>> byNext =
                all.without(KeySet.union(groups.stream().map(Group::keys).toList())).ranges().stream()
                        .collect(Collectors.groupingBy(bounds -> groups.stream()
                                .filter(group -> group.keys.contains(bounds.to()))
                                .findFirst()
                                .orElse(groups.get(0))));
        for (Alike alike : shapes) {
            alike.groups.addAll(alike.groups.stream()
                    .map(group -> group.with(new KeySet(byNext.getOrDefault(group, List.of()))))
                    .toList());
        }
        return shapes;
    }

    /** Pairs of sampled keys grow as the square of the sample, so its size need only grow as the root of the keys. */
    private static int sampleSize(KeySet keys) {
        return (int) Math.max(FEWEST_KEYS_FOR_KINDS, Math.min(MOST_KEYS_FOR_KINDS, 7 * Math.sqrt(keys.size())));
    }
}

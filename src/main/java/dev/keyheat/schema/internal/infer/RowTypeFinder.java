package dev.keyheat.schema.internal.infer;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.KeyScope;
import dev.keyheat.schema.internal.declared.DeclaredType;
import dev.keyheat.schema.internal.layout.Values;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds a table's row types: leading constants whose keys differ in shape or in how they move. Leading values whose
 * keys are alike, such as {@code sedan#} and {@code truck#}, are one row type with a category in front.
 */
public final class RowTypeFinder {
    private static final int KEYS_FOR_SHAPE = 150;

    /** Enough for values that come twice in a table to meet in the sample; see {@link #sampleSize}. */
    private static final int FEWEST_KEYS_FOR_KINDS = 2_000;

    private static final int MOST_KEYS_FOR_KINDS = 24_000;

    /** A region, a tenant and then the row type is as deep as keys go. */
    private static final int DEEPEST = 3;

    /** Words that all keys share, such as an app's name and its version, are no level. They end within this many bytes. */
    private static final int LONGEST_NAMESPACE = 64;
    /** A row type too small to be drawn among all keys is drawn among those that the larger ones leave. */
    private static final int ROUNDS = 3;

    /** If fewer of a declared row type's keys than this fit its schema, the user is told. */
    private static final double FITTING_WELL = 0.99;

    /**
     * Some keys under one prefix, less those under longer prefixes that were taken out.
     * @param constant the part of the prefix that is fields of its own: all of it, unless it ends inside a time
     * @param leadStart where in the keys the values start that tell it from other groups
     * @param oneOfMany whether its leading value is data, and not from a list of row types: one of many, or a name
     */
    private record Group(RowKey prefix, RowKey constant, KeySet keys, int leadStart, boolean oneOfMany) {
        Group(RowKey prefix, KeySet keys, int leadStart) {
            this(prefix, prefix, keys, leadStart, false);
        }

        Group with(KeySet others) {
            return new Group(prefix, constant, others, leadStart, false);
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
        List<RowKey> claimed =
                declared.stream().flatMap(type -> type.prefixes().stream()).toList();
        List<RowType> types = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        for (DeclaredType type : declared) {
            finder.declare(type, claimed, warnings).ifPresent(types::add);
        }
        // A filter may have left only row types that the user said nothing of.
        if (types.isEmpty() && !declared.isEmpty() && index.frame() == index) {
            throw finder.fitsNoKey(declared.get(0), KeySet.of(index.whole().keys()));
        }
        KeySet rest = KeySet.of(index.whole().keys()).without(KeySet.withPrefixes(index, claimed));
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

    private Optional<RowType> declare(DeclaredType type, List<RowKey> claimed, List<String> warnings) {
        KeySet keys = KeySet.union(
                type.prefixes().stream().map(prefix -> under(prefix, claimed)).toList());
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
        return Optional.of(new RowType(type.prefixes(), keys, keys.accesses(index), finder.complete(type), true));
    }

    private KeyheatException fitsNoKey(DeclaredType type, KeySet keys) {
        RowKey key = KeySample.ofKeys(index, keys, 1).keys().get(0).key();
        return new KeyheatException("No key of this log fits the key schema " + type.pattern() + ". One key is \""
                + key.slice(0, Math.min(key.length(), 120)) + "\", of " + Figures.counted(key.length(), "byte")
                + ". Check the delimiters and widths.");
    }

    private List<RowType> infer(KeySet keys) {
        List<Alike> shapes = split(new Group(RowKey.EMPTY, keys, 0), 1);
        if (shapes.size() > 1) {
            return withScanBounds(shapes, keys).stream()
                    .map(alike -> rowType(alike.groups))
                    .toList();
        }
        RowKey stem = new LeadingValues(index, keys, RowKey.EMPTY).stem();
        boolean text = Values.isText(Span.characters(stem) + "a");
        return List.of(rowType(List.of(new Group(text ? stem : RowKey.EMPTY, keys, 0))));
    }

    /** A group's keys by shape; an empty list if they are all alike. */
    private List<Alike> split(Group group, int depth) {
        progress.check();
        List<RowKey> prefixes = new ArrayList<>();
        LeadingValues leading = new LeadingValues(index, group.keys, group.prefix);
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
        List<Group> parts = new ArrayList<>(prefixes.stream()
                .map(prefix -> new Group(
                        prefix,
                        times.contains(prefix) ? stem : prefix,
                        group.keys.within(under(prefix, prefixes)),
                        stem.length(),
                        false))
                .filter(part -> !part.keys.isEmpty())
                .toList());
        if (!rest.isEmpty()) {
            parts.add(0, new Group(stem, rest, stem.length()));
        }
        if (KeySample.holdsRows(index, group.keys)) {
            parts.removeIf(part -> !KeySample.holdsRows(index, part.keys));
        }
        if (parts.size() < 2) {
            boolean longer = !parts.isEmpty()
                    && stem.length() < LONGEST_NAMESPACE
                    && parts.get(0).constant.length() > stem.length();
            return longer ? split(parts.get(0), depth) : List.of();
        }
        boolean many = (parts.size() > LeadingValues.FEW && rest.size() > parts.size()) || leading.areNames();
        List<Alike> shapes = new ArrayList<>();
        for (Group part : parts) {
            boolean deeper = depth < DEEPEST && parts.size() <= LeadingValues.FEW && !part.constant.equals(stem);
            List<Alike> inner = deeper ? split(part, depth + 1) : List.of();
            for (Group leaf : inner.isEmpty()
                    ? List.of(part)
                    : inner.stream().flatMap(alike -> alike.groups.stream()).toList()) {
                add(new Group(leaf.prefix, leaf.constant, leaf.keys, stem.length(), many || leaf.oneOfMany), shapes);
            }
        }
        return shapes.size() > 1 ? shapes : List.of();
    }

    /** The keys that are left may all start with one value, which is then their stem and no proposal. */
    private List<RowKey> leadsOfRest(KeySet rest, RowKey stem) {
        LeadingValues leading = new LeadingValues(index, rest, stem);
        return leading.stem().length() > stem.length() ? List.of(leading.stem()) : leading.prefixes();
    }

    private void add(Group group, List<Alike> shapes) {
        progress.check();
        KeyShape shape =
                KeyShape.of(KeySample.ofKeys(index, group.keys, KEYS_FOR_SHAPE), group.constant, group.leadStart);
        for (Alike alike : shapes) {
            if (alike.shape.isLike(shape, !(group.oneOfMany && alike.groups.get(0).oneOfMany))) {
                alike.groups.add(group);
                return;
            }
        }
        shapes.add(new Alike(shape, new ArrayList<>(List.of(group))));
    }

    private RowType rowType(List<Group> groups) {
        progress.check();
        KeySet keys = KeySet.union(groups.stream().map(Group::keys).toList());
        // A prefix that lies under another of the same row type adds nothing.
        List<RowKey> prefixes = groups.stream()
                .map(Group::prefix)
                .filter(prefix -> groups.stream()
                        .noneMatch(other -> other.prefix.length() < prefix.length() && prefix.startsWith(other.prefix)))
                .distinct()
                .toList();
        KeySchema schema = new SchemaFinder(KeySample.ofKeys(index, keys, sampleSize(keys)))
                .infer(groups.stream()
                        .filter(group -> prefixes.equals(List.of(group.prefix)))
                        .map(Group::constant)
                        .findFirst()
                        .orElse(RowKey.EMPTY));
        return new RowType(prefixes, keys, keys.accesses(index), schema, false);
    }

    private KeySet under(RowKey prefix, List<RowKey> all) {
        return KeySet.underLongest(index, prefix, all);
    }

    /** The bound of a scan is no row, and so of no shape. It goes with the keys that come next, which the scan reads. */
    private static List<Alike> withScanBounds(List<Alike> shapes, KeySet all) {
        List<Group> groups =
                shapes.stream().flatMap(alike -> alike.groups.stream()).toList();
        for (KeyRange bounds : all.without(
                        KeySet.union(groups.stream().map(Group::keys).toList()))
                .ranges()) {
            Group next = groups.stream()
                    .filter(group -> group.keys.contains(bounds.to()))
                    .findFirst()
                    .orElse(groups.get(0));
            shapes.stream()
                    .filter(alike -> alike.groups.contains(next))
                    .forEach(alike -> alike.groups.add(next.with(KeySet.of(bounds))));
        }
        return shapes;
    }

    /** Pairs of sampled keys grow as the square of the sample, so its size need only grow as the root of the keys. */
    private static int sampleSize(KeySet keys) {
        return (int) Math.max(FEWEST_KEYS_FOR_KINDS, Math.min(MOST_KEYS_FOR_KINDS, 7 * Math.sqrt(keys.size())));
    }
}

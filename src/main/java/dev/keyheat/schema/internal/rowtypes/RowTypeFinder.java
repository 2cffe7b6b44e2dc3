package dev.keyheat.schema.internal.rowtypes;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.internal.KeyScope;
import dev.keyheat.schema.internal.declared.DeclaredType;
import dev.keyheat.schema.internal.infer.KeySample;
import dev.keyheat.schema.internal.infer.SchemaFinder;
import dev.keyheat.schema.internal.layout.Values;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.ScopedKeys;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds a table's row types and their schemas: those that a user has declared, and then those of the other keys. */
public final class RowTypeFinder {
    /** Enough for values that come twice in a table to meet in the sample; see {@link #sampleSize}. */
    private static final int FEWEST_KEYS_FOR_KINDS = 2_000;

    private static final int MOST_KEYS_FOR_KINDS = 24_000;

    /** If fewer of a declared row type's keys than this fit its schema, the user is told. */
    private static final double FITTING_WELL = 0.99;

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
        List<AlikeGroups> shapes = new GroupFinder(index, progress).among(keys);
        if (shapes.size() > 1) {
            return ScanBounds.addedTo(shapes, keys).stream()
                    .map(alike -> rowType(alike.groups()))
                    .toList();
        }
        RowKey stem = new LeadingValues(index, keys, RowKey.EMPTY).stem();
        boolean text = Values.isText(Span.characters(stem) + "a");
        return List.of(amongHiddenTypes(rowType(List.of(new KeyGroup(text ? stem : RowKey.EMPTY, keys)))));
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

    private RowType rowType(List<KeyGroup> groups) {
        progress.check();
        KeySet keys = KeySet.union(groups.stream().map(KeyGroup::keys).toList());
        // A prefix that lies under another of the same row type adds nothing.
        Scope scope = new Scope(groups.stream()
                .map(KeyGroup::claim)
                .filter(claim -> groups.stream()
                        .noneMatch(other ->
                                !other.claim().equals(claim) && other.claim().holds(claim)))
                .toList());
        KeySchema schema = new SchemaFinder(KeySample.ofKeys(index, keys, sampleSize(keys)))
                .infer(groups.stream()
                        .filter(group -> scope.claims().stream()
                                .allMatch(claim ->
                                        claim.stem().equals(group.claim().stem())))
                        .map(KeyGroup::constant)
                        .findFirst()
                        .orElse(RowKey.EMPTY));
        return new RowType(scope, keys, keys.accesses(index), schema, false);
    }

    /** Pairs of sampled keys grow as the square of the sample, so its size need only grow as the root of the keys. */
    private static int sampleSize(KeySet keys) {
        return (int) Math.max(FEWEST_KEYS_FOR_KINDS, Math.min(MOST_KEYS_FOR_KINDS, 7 * Math.sqrt(keys.size())));
    }
}

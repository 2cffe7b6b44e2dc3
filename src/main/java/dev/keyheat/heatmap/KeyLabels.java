package dev.keyheat.heatmap;

import dev.keyheat.access.Clock;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.heatmap.internal.FieldTree;
import dev.keyheat.heatmap.internal.KeyTime;
import dev.keyheat.heatmap.internal.KeyWords;
import dev.keyheat.heatmap.internal.RoundStep;
import dev.keyheat.heatmap.internal.SplitKey;
import dev.keyheat.heatmap.internal.SplitKey.Part;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.KeyRanges;
import dev.keyheat.schema.internal.model.Encoding;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Names the keys down the side of a heatmap, as a tree of row types and then fields. A value that is tall enough is
 * named itself. Smaller neighbours are gathered at round values, and named as a dictionary names a page: by the first.
 */
final class KeyLabels {
    /**
     * One box of the tree.
     *
     * @param text empty where the keys have too little room. A row type has its name however thin it is
     * @param exact whether all its keys have this text, and not only the first
     */
    record Label(String text, KeyRange keys, boolean exact, List<Label> children) {}

    private static final int LEVELS = 3;

    /** Gathered keys get about this many lines, so that the axis reads as a scale and not as a list. */
    private static final double LINES_A_GROUP = 1.4;

    /** A step that gives fewer than this part of the groups there is room for is too coarse. */
    private static final double SPARSEST = 0.4;

    /** A time that fills less than this part of a line at the top of a group does not name it. */
    private static final double SLIVER = 0.3;

    /** A group of this many lines hides a crowded stretch of values, and is marked again with finer steps. */
    private static final double LINES_TO_REGROUP = 6;

    /** A first value this short, such as a salt, says too little alone, and is shown with the next field. */
    private static final int LONGEST_BARE_VALUE = 2;

    private final KeyWords words;
    private final FieldTree tree;
    private final Bands bands;
    private final double lineHeight;
    private final Optional<LocalDate> keysDay;
    private final Optional<LocalDate> logsDay;

    /** With the height of one label given as a part of the map's height. */
    KeyLabels(Grid grid, KeyWords words, double lineHeight) {
        this.words = words;
        this.lineHeight = lineHeight;
        tree = words.tree();
        bands = grid.bands();
        logsDay = Optional.of(
                        LocalDate.ofInstant(Instant.ofEpochMilli(grid.windows().start()), words.zone()))
                .filter(day -> grid.index().info().clock() == Clock.WALL);
        keysDay = sharedDay(bands.keys());
    }

    /** What the keys in view look like, with all that the {@link #roots} leave out. */
    String caption() {
        return words.shape(bands.keys()) + keysDay.map(day -> "  on " + day).orElse("");
    }

    /** The fields that every key in view starts with. */
    String stem() {
        return words.slice(bands.keys().from(), 0, stemLength());
    }

    /** The top level of labels, each leaving out the stem. */
    List<Label> roots() {
        int said = stemLength();
        List<KeyRange> runs = tree.rowTypeRuns(bands.keys());
        List<Label> labels = new ArrayList<>();
        for (KeyRange run : runs) {
            if (run.size() == 1 || tree.sharedPrefix(run).length() > said) {
                labels.add(named(run, said, LEVELS, true, Optional.empty()));
            } else {
                labels.addAll(split(run, said, LEVELS));
            }
        }
        return toldApart(labels);
    }

    private int stemLength() {
        return bands.keys().size() == 1 ? 0 : tree.sharedPrefix(bands.keys()).length();
    }

    /** The one day on which the first field that varies lies, if that is a time of day. */
    private Optional<LocalDate> sharedDay(KeyRange keys) {
        int differs = tree.sharedLength(keys);
        List<Optional<LocalDate>> ends = Stream.of(keys.from(), keys.to() - 1)
                .map(tree::split)
                .map(key -> words.time(key, key.partAt(differs))
                        .filter(KeyTime::hasClock)
                        .map(time -> time.time().toLocalDate()))
                .toList();
        return keys.size() > 1 && ends.get(0).equals(ends.get(1)) ? ends.get(0) : Optional.empty();
    }

    /** Labels that cover a range of several keys, leaving out their first {@code said} bytes. */
    private List<Label> split(KeyRange keys, int said, int levels) {
        // A date goes unsaid only where the caption or the time axis says it.
        Optional<LocalDate> day =
                sharedDay(keys).filter(shared -> keysDay.or(() -> logsDay).equals(Optional.of(shared)));
        List<Label> labels = split(keys, said, levels, true, day);
        // A field can be finer than what it decodes to, as microseconds and ULIDs are.
        boolean tooCoarse = words.style() == KeyStyle.TEXT
                && IntStream.range(1, labels.size()).anyMatch(at -> repeats(labels, at));
        return toldApart(tooCoarse ? split(keys, said, levels, false, day) : labels);
    }

    /** Marks the keys that go on where the key above them ends, which would otherwise have the same label. */
    private List<Label> toldApart(List<Label> labels) {
        List<Label> told = new ArrayList<>(labels);
        for (int at = 1; at < told.size(); at++) {
            Label label = told.get(at);
            if (words.style() != KeyStyle.REDACTED && repeats(told, at)) {
                told.set(at, new Label(label.text + "…", label.keys, label.exact, label.children));
            }
        }
        return told;
    }

    private List<Label> split(KeyRange keys, int said, int levels, boolean decoded, Optional<LocalDate> day) {
        List<Label> labels = new ArrayList<>();
        int covered = keys.from();
        Level level = new Level(said, tree.sharedLength(keys), decoded, day);
        for (KeyRange value : tallValues(keys, level.differs)) {
            gather(new KeyRange(covered, value.from()), level, labels);
            labels.add(named(value, said, levels, decoded, day));
            covered = value.to();
        }
        gather(new KeyRange(covered, keys.to()), level, labels);
        return labels;
    }

    /**
     * What the labels of one column under one parent have in common.
     *
     * @param said the leading bytes that they leave out
     * @param differs the first byte in which their keys differ
     * @param day the date that they leave out
     */
    private record Level(int said, int differs, boolean decoded, Optional<LocalDate> day) {}

    /** The values that have room for a label. Each holds two neighbouring probes, which lie half a line apart. */
    private List<KeyRange> tallValues(KeyRange keys, int differs) {
        List<KeyRange> tall = new ArrayList<>();
        int covered = keys.from();
        RowKey previous = null;
        for (int rank : probes(keys, lineHeight / 2)) {
            if (rank < covered) {
                continue;
            }
            SplitKey key = tree.split(rank);
            Part part = key.partAt(differs);
            RowKey prefix = key.through(part);
            if (prefix.equals(previous)) {
                KeyRange value =
                        KeyRanges.shared(tree.branch(rank, key, part).keys(), new KeyRange(covered, keys.to()));
                if (lines(value) >= 1) {
                    tall.add(value);
                    covered = value.to();
                }
            }
            previous = prefix;
        }
        return tall;
    }

    /** A label for all the fields that some keys share, over labels for the next field. */
    private Label named(KeyRange keys, int said, int levels, boolean decoded, Optional<LocalDate> day) {
        SplitKey first = tree.split(keys.from());
        int fields = tree.sharedPrefix(keys).length();
        // Keys that fit the schema and keys that do not can share bytes that are no whole field of the first.
        int shared = fields > said ? fields : tree.sharedLength(keys);
        // A key that is no more than its parent's prefix is named in full.
        int from = shared > said ? said : 0;
        String text = words.label(first, from, shared, part -> value(first, part, decoded, day));
        List<Label> children = levels > 1 && keys.size() > 1 && shared > said && lines(keys) >= 2
                ? split(keys, shared, levels - 1)
                : List.of();
        return new Label(
                first.key().length() == 0 ? words.key(keys.from()) : text,
                keys,
                true,
                children.size() > 1 ? children : List.of());
    }

    /** Labels a run of values that are too thin for a label each. */
    private void gather(KeyRange keys, Level level, List<Label> labels) {
        if (keys.isEmpty()) {
            return;
        } else if (lines(keys) < 1) {
            labels.add(new Label("", keys, false, List.of()));
            return;
        }
        RoundStep step = stepFor(keys, level.differs);
        for (int from = keys.from(); from < keys.to(); ) {
            KeyRange group = new KeyRange(from, groupEnd(new KeyRange(from, keys.to()), step, level.differs));
            if (lines(group) >= LINES_TO_REGROUP && group.size() < keys.size()) {
                gather(group, level, labels);
            } else {
                labels.add(new Label(firstValue(group, step, level), group, false, List.of()));
            }
            from = group.to();
        }
    }

    /** The finest step that leaves most groups their room. */
    private RoundStep stepFor(KeyRange keys, int differs) {
        double room = Math.max(1, lines(keys) / LINES_A_GROUP);
        List<RowKey> values = IntStream.concat(Arrays.stream(probes(keys, lineHeight / 2)), IntStream.of(keys.to() - 1))
                .mapToObj(rank -> valueAt(rank, differs))
                .toList();
        Encoding encoding = tree.split(keys.from() + keys.size() / 2)
                .partAt(differs)
                .field()
                .encoding();
        RoundStep chosen = value -> value;
        long groups = 0;
        long roomy = 0;
        Iterator<RoundStep> steps =
                RoundStep.among(encoding, values, words.zone()).iterator();
        for (long distinct = values.stream().distinct().count(); groups < distinct && steps.hasNext(); ) {
            RoundStep step = steps.next();
            Map<Object, Long> probed =
                    values.stream().collect(Collectors.groupingBy(step::round, Collectors.counting()));
            if (probed.size() > room) {
                // Joining the groups of too fine a step reads better than a few huge ones.
                return roomy < Math.max(2, SPARSEST * room) ? step : chosen;
            }
            chosen = step;
            groups = probed.size();
            roomy = probed.values().stream().filter(probes -> probes > 2).count();
        }
        return chosen;
    }

    /** Where the first group of a run ends: at the first step after one line, unless that leaves less than a line. */
    private int groupEnd(KeyRange run, RoundStep step, int differs) {
        int low = Math.max(run.from(), Math.min(run.to() - 1, bands.rankAt(bands.position(run.from()) + lineHeight)));
        int high = run.to();
        Object rounded = step.round(valueAt(low, differs));
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (step.round(valueAt(middle, differs)).equals(rounded)) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return lines(new KeyRange(high, run.to())) < 1 ? run.to() : high;
    }

    private String firstValue(KeyRange group, RoundStep step, Level level) {
        SplitKey key = tree.split(group.from());
        if (key.key().length() <= level.said && group.size() > 1) {
            return firstValue(new KeyRange(group.from() + 1, group.to()), step, level);
        }
        Part varying = key.partAt(level.differs);
        int pastSliver = Math.min(group.to() - 1, bands.rankAt(bands.position(group.from()) + SLIVER * lineHeight));
        String value = level.decoded
                        && words.style() == KeyStyle.TEXT
                        && step.round(valueAt(pastSliver, level.differs)) instanceof KeyTime start
                ? start.show(level.day)
                : value(key, varying, level.decoded, level.day);
        int end = (value.length() <= LONGEST_BARE_VALUE ? key.partAt(varying.stop()) : varying)
                .value()
                .end();
        return words.label(
                key,
                level.said,
                end > level.said ? end : key.key().length(),
                part -> part.equals(varying) ? value : value(key, part, level.decoded, level.day));
    }

    private String value(SplitKey key, Part part, boolean decoded, Optional<LocalDate> day) {
        return decoded
                ? words.time(key, part).map(time -> time.show(day)).orElseGet(() -> words.value(key, part))
                : (part.field().encoding().isBinary() ? KeyStyle.HEX : KeyStyle.TEXT).show(key.valueOf(part));
    }

    private RowKey valueAt(int rank, int differs) {
        SplitKey key = tree.split(rank);
        return key.valueOf(key.partAt(differs));
    }

    /** The keys at even distances down a range. */
    private int[] probes(KeyRange keys, double distance) {
        double top = bands.position(keys.from());
        int count = (int) Math.ceil((bands.position(keys.to()) - top) / distance);
        return IntStream.range(0, count)
                .map(probe -> bands.rankAt(top + (probe + 0.01) * distance))
                .map(rank -> Math.max(keys.from(), Math.min(keys.to() - 1, rank)))
                .toArray();
    }

    private double lines(KeyRange keys) {
        return (bands.position(keys.to()) - bands.position(keys.from())) / lineHeight;
    }

    private static boolean repeats(List<Label> labels, int at) {
        return !labels.get(at).text.isEmpty() && labels.get(at).text.equals(labels.get(at - 1).text);
    }
}

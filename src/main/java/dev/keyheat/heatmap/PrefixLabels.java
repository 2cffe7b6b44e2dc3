package dev.keyheat.heatmap;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.PrefixTree;
import dev.keyheat.index.PrefixTree.Branch;
import java.util.ArrayList;
import java.util.List;

/**
 * Names the keys down the side of a heatmap, as a tree of prefixes whose every label has room. A prefix that is tall
 * enough is named whole; smaller neighbours are gathered under the characters that they share.
 */
final class PrefixLabels {
    /**
     * One box of the tree.
     *
     * @param text empty where the keys have too little room for a label
     * @param exact whether the text is a whole segment or key, rather than a few leading characters
     */
    record Label(String text, KeyRange keys, boolean exact, List<Label> children) {}

    private static final int LEVELS = 3;
    private static final int LONGEST_GUIDE_WORD = 16;
    private static final int GUIDE_WORD_TAIL = 3;
    private static final int LONGEST_REPEATED_STEM = 10;

    private final AccessIndex index;
    private final PrefixTree tree;
    private final Bands bands;
    private final KeyStyle style;
    private final double lineHeight;

    /** With the height of one label given as a part of the map's height. */
    PrefixLabels(Grid grid, KeyStyle style, double lineHeight) {
        this.style = style;
        this.lineHeight = lineHeight;
        index = grid.index();
        tree = new PrefixTree(index);
        bands = grid.bands();
    }

    /** The whole segments that every key in view starts with, if they are too long to repeat in every label. */
    RowKey stem() {
        int depth = tree.sharedDepth(bands.keys());
        RowKey shared = tree.shared(bands.keys());
        RowKey stem = index.delimiter().isNone() ? shared : index.delimiter().prefix(shared, depth);
        boolean whole = depth > 0 || index.delimiter().isNone();
        return whole && stem.length() > LONGEST_REPEATED_STEM && bands.keys().size() > 1 ? stem : RowKey.EMPTY;
    }

    /** The top level of labels, each leaving out a prefix that all keys share. */
    List<Label> after(RowKey stem) {
        return split(bands.keys(), stem.length(), LEVELS);
    }

    /** Labels that cover a range, leaving out the first {@code said} bytes of its keys. */
    private List<Label> split(KeyRange keys, int said, int levels) {
        List<Label> labels = new ArrayList<>();
        int covered = keys.from();
        // A first key that the rest start with, as /blog is above /blog/, would hide a level that they share.
        while (keys.to() - covered > 2 && index.key(keys.to() - 1).startsWith(index.key(covered))) {
            covered++;
        }
        if (covered > keys.from()) {
            KeyRange bare = new KeyRange(keys.from(), covered);
            labels.add(
                    hasRoom(bare, 1)
                            ? label(index.key(bare.from()), bare, bare.size() == 1, said, 1)
                            : new Label("", bare, false, List.of()));
        }
        if (!index.delimiter().isNone()) {
            int depth = tree.sharedDepth(new KeyRange(covered, keys.to())) + 1;
            double bottom = bands.position(keys.to());
            for (double probe = bands.position(keys.from()) + lineHeight / 2; probe < bottom; probe += lineHeight / 2) {
                int rank = bands.rankAt(probe);
                if (rank < covered || rank >= keys.to()) {
                    continue;
                }
                Branch branch = tree.branchAt(rank, depth);
                KeyRange inView = new KeyRange(
                        Math.max(covered, branch.keys().from()),
                        Math.min(keys.to(), branch.keys().to()));
                if (hasRoom(inView, 1)) {
                    gather(new KeyRange(covered, inView.from()), said, levels, labels);
                    labels.add(label(branch.prefix(), inView, true, said, levels));
                    covered = inView.to();
                }
            }
        }
        gather(new KeyRange(covered, keys.to()), said, levels, labels);
        return labels;
    }

    /** Labels a run of small prefixes by their next character, joining neighbours until each group has room. */
    private void gather(KeyRange keys, int said, int levels, List<Label> labels) {
        if (keys.isEmpty()) {
            return;
        }
        if (!hasRoom(keys, 1)) {
            labels.add(new Label("", keys, false, List.of()));
            return;
        }
        List<Branch> branches = tree.byNextCharacter(keys);
        for (int first = 0, last = 0; last < branches.size(); last++) {
            KeyRange group = branches.get(first).keys().span(branches.get(last).keys());
            boolean ends = last + 1 == branches.size()
                    || hasRoom(branches.get(last + 1).keys(), 1);
            if (hasRoom(group, 1)) {
                RowKey shared = tree.shared(group);
                boolean telling = first == last && (group.size() == 1 || shared.length() - said > 2);
                labels.add(telling ? label(shared, group, group.size() == 1, said, levels) : guideWord(group, said));
            } else if (ends) {
                labels.add(new Label("", group, false, List.of()));
            } else {
                continue;
            }
            first = last + 1;
        }
    }

    /** Names mixed keys as a dictionary names a page: by the first of them. */
    private Label guideWord(KeyRange keys, int said) {
        int first = index.key(keys.from()).length() > said ? keys.from() : Math.min(keys.from() + 1, keys.to() - 1);
        int depth = tree.sharedDepth(new KeyRange(first, keys.to())) + 1;
        RowKey word = index.delimiter().isNone()
                ? index.key(first)
                : index.delimiter().prefix(index.key(first), depth);
        int longest = Math.max(tree.shared(keys).length() + GUIDE_WORD_TAIL, said + LONGEST_GUIDE_WORD);
        return new Label(rest(word.slice(0, Math.min(word.length(), longest)), said) + " …", keys, false, List.of());
    }

    private Label label(RowKey prefix, KeyRange keys, boolean exact, int said, int levels) {
        RowKey named = keys.size() == 1 ? index.key(keys.from()) : prefix;
        String text = named.length() <= said ? style.name(named) : rest(named, said);
        boolean splits = levels > 1 && keys.size() > 1 && hasRoom(keys, 2);
        List<Label> children =
                splits ? split(keys, exact ? named.length() : lastWordStart(named, said), levels - 1) : List.of();
        return new Label(exact ? text : text + "…", keys, exact, children);
    }

    /** Where the last word of a cut-off prefix starts: its children repeat that word, so that theirs read whole. */
    private static int lastWordStart(RowKey prefix, int said) {
        int start = Math.max(said, prefix.length() - 1);
        while (start > said && prefix.length() - start < LONGEST_REPEATED_STEM && isInWord(prefix, start - 1)) {
            start--;
        }
        return start;
    }

    /** A label that starts inside a word says so, or its digits would read as another number. */
    private String rest(RowKey prefix, int said) {
        boolean cut = said > 0 && said < prefix.length() && isInWord(prefix, said - 1) && isInWord(prefix, said);
        return (cut ? "…" : "") + style.show(prefix.slice(Math.min(said, prefix.length()), prefix.length()));
    }

    private static boolean isInWord(RowKey key, int at) {
        return Character.isLetterOrDigit(key.byteAt(at));
    }

    private boolean hasRoom(KeyRange keys, int lines) {
        return bands.position(keys.to()) - bands.position(keys.from()) >= lines * lineHeight;
    }
}

package dev.keyheat.heatmap.internal;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Shortens the labels of an axis so that each keeps the characters that tell it from its neighbours. */
public final class Abbreviations {
    private static final String CUT = "…";

    /** With room for fewer characters, a label would be little but its ellipses. */
    private static final int LEAST_ROOM = 3;

    /** Half of a line beside a map, in which a longer text is cut in its middle. */
    private static final int LONGEST_SHARED_START = 24;

    private final List<int[]> texts;

    /** The labels in their order. */
    public Abbreviations(List<String> labels) {
        texts = labels.stream().map(label -> label.codePoints().toArray()).toList();
    }

    /** Some texts from a word shortly ahead of their first difference on, if they share more than a line can spare. */
    public static List<String> withoutALongStart(List<String> labels) {
        Abbreviations all = new Abbreviations(labels);
        int shared = IntStream.range(1, labels.size())
                .map(label -> all.shared(label, -1))
                .min()
                .orElse(0);
        if (shared <= LONGEST_SHARED_START) {
            return labels;
        }
        int start = wordStart(all.texts.get(0), shared - LONGEST_SHARED_START / 2, shared - 1);
        return all.texts.stream()
                .map(text -> CUT + slice(text, start, text.length))
                .toList();
    }

    public int length(int label) {
        return texts.get(label).length;
    }

    /** How many characters from its start tell a label from both neighbours. */
    public int lengthToDiffer(int label) {
        return Math.max(shared(label, -1), shared(label, 1)) + 1;
    }

    /** A label in at most so many characters. */
    public String within(int label, int room) {
        int[] text = texts.get(label);
        if (text.length <= room) {
            return slice(text, 0, text.length);
        } else if (room < LEAST_ROOM) {
            return "";
        }
        int before = shared(label, label == 0 ? 1 : -1);
        int after = shared(label, label == texts.size() - 1 ? -1 : 1);
        int near = Math.min(before, after);
        int far = Math.min(text.length - 1, Math.max(before, after));
        if (near == far && isWholeNeighbour(label, far) && text.length - far > room) {
            // A neighbour that is only its start says nothing of where it differs, and the last word names its rows.
            return CUT + slice(text, wordStart(text, text.length - room + 1, text.length - room / 2), text.length);
        } else if (far < room - 1) {
            return slice(text, 0, room - 1) + CUT;
        } else if (text.length - near < room) {
            return CUT + slice(text, wordStart(text, text.length - room + 1, near), text.length);
        } else if (far - near < room - 2) {
            int start = wordStart(text, Math.max(far - room + 3, near - (room - 2) / 2), near);
            return CUT + upTo(text, start, room - 1);
        }
        // One neighbour differs early and the other late, so the label needs a piece of both places.
        int piece = Math.max(1, (room - 3) / 2);
        String head = near < piece + 1 ? slice(text, 0, piece + 1) : CUT + slice(text, near - piece + 1, near + 1);
        int left = room - piece - 2;
        int start = text.length - far <= left ? text.length - left : far - Math.max(0, left - 2) / 2;
        return left < 2 ? head + CUT : head + CUT + upTo(text, start, left);
    }

    private boolean isWholeNeighbour(int label, int shared) {
        return shared > 0
                && IntStream.of(label - 1, label + 1)
                        .anyMatch(other -> other >= 0 && other < texts.size() && length(other) == shared);
    }

    private int shared(int label, int towards) {
        int other = label + towards;
        if (other < 0 || other >= texts.size()) {
            return 0;
        }
        // Equal labels, as redaction makes them, have no difference to keep.
        return Math.max(0, Arrays.mismatch(texts.get(label), texts.get(other)));
    }

    /** The first start of a word from one place to another, or else the first place. */
    private static int wordStart(int[] text, int from, int to) {
        return IntStream.rangeClosed(Math.max(1, from), Math.min(to, text.length - 1))
                .filter(at -> !Character.isLetterOrDigit(text[at - 1]))
                .findFirst()
                .orElse(Math.max(0, from));
    }

    private static String upTo(int[] text, int start, int room) {
        return text.length - start <= room
                ? slice(text, start, text.length)
                : slice(text, start, start + room - 1) + CUT;
    }

    private static String slice(int[] text, int from, int to) {
        return new String(text, from, to - from);
    }
}

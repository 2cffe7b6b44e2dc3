package dev.keyheat.schema.internal.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.keyheat.access.Delimiter;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.text.Signs;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.internal.KeyPattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where the fields of a row type's keys lie.
 *
 * @param pattern has a slot for every field, constants too
 * @param encodings one for each slot
 * @param delimiter what stands between its main fields; empty if nothing does
 */
public record KeyLayout(KeyPattern pattern, List<Encoding> encodings, RowKey delimiter) {
    /** A layout that more keys than this miss is wrong, and a plainer one is used. */
    private static final double LEAST_FITTING = 0.85;

    private static final String MARK = "(?:[\\p{Punct}\\p{Cntrl} ]|" + Signs.ANY + ")";
    private static final String LETTER = "(?s:(?!" + MARK + ").)";
    private static final Pattern WORD_AND_MARKS =
            Pattern.compile("(" + LETTER + "*+(?:[-_]" + LETTER + "++)*)(" + MARK + "*+)");

    private static final Pattern PADDED = Pattern.compile("\\p{Alpha}\\p{Graph}+(\\x00{2,}| {2,})");
    private static final Pattern WORDS_AND_CODE = Pattern.compile("(?s)(\\p{Graph}+\\p{Punct})(\\P{Print}.*)");

    /**
     * Works out the layout of some keys.
     *
     * @param prefix what all start with, and what must be fields of its own
     * @param logs the log's delimiter
     * @param chosen whether the user chose that delimiter
     */
    public static KeyLayout of(Values keys, RowKey prefix, Delimiter logs, boolean chosen) {
        List<Piece> pieces = constants(keys, Span.characters(prefix));
        String separator =
                pieces.isEmpty() ? "" : pieces.remove(pieces.size() - 1).separator();
        String preferred = Span.characters(logs.text());
        Marks marks = new Marks(chosen || separator.isEmpty() ? (chosen ? preferred : "") : separator, chosen);
        Values rest = keys.slice(prefix.length(), null);
        String tail = tailMark(rest, chosen || !separator.isEmpty() ? (chosen ? preferred : separator) : "");
        Values required = tail.isEmpty() ? rest : withoutTail(rest, tail);

        List<Piece> fine = new ArrayList<>(pieces);
        fine.addAll(Piece.behind(
                separator,
                Hosts.areHosts(required.present())
                        ? List.of(Piece.text("", required))
                        : Extensions.cutBehind(required, new Cutter(marks)::cut)));
        fine = MarkBytes.asSeparators(fine);
        KeyLayout layout = assemble(fine, tail, marks.mainDelimiter(fine));
        if (Sampling.share(keys.present(), layout::fits) >= LEAST_FITTING) {
            return layout;
        }
        pieces.add(Piece.text(separator, rest));
        return assemble(pieces, "", separator);
    }

    /** A field of a declared schema, and what stands ahead of it. */
    public record Declared(String separator, Values values, Encoding encoding) {}

    /** The delimiter of a declared schema, chosen as that of an inferred one is. It may also be a mark that inference does not know. */
    public static RowKey delimiterOf(List<Declared> fields) {
        List<Piece> pieces = fields.stream()
                .map(field -> Piece.whole(field.separator, field.values, field.encoding))
                .toList();
        String known = Marks.ANY.mainDelimiter(pieces);
        return Span.bytes(
                known.isEmpty()
                        ? pieces.stream()
                                .skip(1)
                                .map(Piece::separator)
                                .filter(mark -> !mark.isEmpty() && !mark.equals(Marks.LABEL) && !Brackets.areIn(mark))
                                .findFirst()
                                .orElse("")
                        : known);
    }

    private boolean fits(String key) {
        return pattern.match(
                key.getBytes(ISO_8859_1),
                0,
                key.length(),
                new int[pattern.elements().size() + 1]);
    }

    /** A prefix's words as pieces, and then an empty one that holds the separator that it ends with. */
    private static List<Piece> constants(Values keys, String prefix) {
        List<Piece> pieces = new ArrayList<>();
        String separator = "";
        Matcher mixed = WORDS_AND_CODE.matcher(prefix);
        Optional<TextInBytes.Found> framed = TextInBytes.framed(keys.map(key -> prefix));
        if (framed.isPresent()) {
            pieces.add(framed.get().text());
            pieces.addAll(constants(keys, framed.get().rest().present().get(0)));
            return pieces;
        } else if (PADDED.matcher(prefix).matches()) {
            pieces.add(
                    Piece.whole("", keys.map(key -> prefix), new Encoding.Padded(prefix.charAt(prefix.length() - 1))));
        } else if (keys.isBinary() && mixed.matches()) {
            pieces.addAll(constants(keys, mixed.group(1)));
            String mark = pieces.remove(pieces.size() - 1).separator();
            pieces.add(Piece.whole(mark, keys.map(key -> mixed.group(2)), new Encoding.BigEndian(false)));
        } else if (!prefix.isEmpty() && !Values.isText(prefix + "a")) {
            pieces.add(Piece.whole("", keys.map(key -> prefix), new Encoding.BigEndian(false)));
        } else {
            for (MatchResult word : WORD_AND_MARKS.matcher(prefix).results().toList()) {
                if (!word.group(1).isEmpty()) {
                    pieces.add(Piece.whole(separator, keys.map(key -> word.group(1)), Encoding.TEXT));
                    separator = "";
                }
                separator += word.group(2);
            }
        }
        pieces.add(Piece.text(separator, keys.map(key -> "")));
        return pieces;
    }

    /** The delimiter of which some keys have more than the rest, so that they end in an optional tail; or empty. */
    private static String tailMark(Values keys, String known) {
        if (keys.isBinary()) {
            return "";
        }
        String mark = known.isEmpty()
                ? Span.characters(Delimiter.detect(
                                keys.present().stream().map(Span::bytes).toList())
                        .text())
                : known;
        if (!mark.isEmpty() && !Marks.isWeak(mark)) {
            int required = requiredCount(keys, mark);
            if (keys.present().stream().anyMatch(key -> Values.count(key, mark) > required)) {
                return mark;
            }
        }
        return Marks.STRONG.stream()
                .filter(other -> endsAnId(other, keys))
                .findFirst()
                .orElse("");
    }

    /** Whether some keys are an id of one width, and the others are such an id, a mark and more. */
    private static boolean endsAnId(String mark, Values keys) {
        double marked = Sampling.share(keys.present(), key -> key.contains(mark));
        return Math.min(marked, 1 - marked) > 1 - Values.NEARLY_ALL
                && keys.map(key -> key.contains(mark) ? key.substring(0, key.indexOf(mark)) : key)
                                .width()
                        > 0;
    }

    private static Values withoutTail(Values keys, String mark) {
        int required = requiredCount(keys, mark);
        return keys.map(key -> {
            String[] parts = key.split(Pattern.quote(mark), required + 2);
            return String.join(mark, Arrays.asList(parts).subList(0, Math.min(parts.length, required + 1)));
        });
    }

    private static int requiredCount(Values keys, String mark) {
        return (int) Sampling.quantile(
                keys.present().stream().mapToDouble(key -> Values.count(key, mark)), 1 - Values.NEARLY_ALL);
    }

    private static KeyLayout assemble(List<Piece> pieces, String tail, String delimiter) {
        List<KeyPattern.Element> elements = new ArrayList<>();
        List<Encoding> encodings = new ArrayList<>();
        boolean open = false;
        // Behind a field of any width that holds its own separator, the rest can only be counted from the end.
        boolean fromTheEnd = false;
        for (int at = 0; at < pieces.size(); at++) {
            Piece piece = pieces.get(at);
            if (!piece.separator().isEmpty()) {
                elements.add(new KeyPattern.Literal(Span.bytes(piece.separator())));
                open = false;
            }
            if (piece.values().isEmpty() && !(encodings.isEmpty() && at == pieces.size() - 1)) {
                continue;
            }
            String name = "field" + encodings.size();
            if (piece.encoding() instanceof Encoding.WithLength counted && !open) {
                elements.add(KeyPattern.Slot.behindItsLength(name, counted.lengthBytes()));
                encodings.add(counted);
                continue;
            }
            String next = at + 1 < pieces.size() ? pieces.get(at + 1).separator() : tail;
            boolean touchesNext = at + 1 < pieces.size() && next.isEmpty();
            boolean holdsNext =
                    !next.isEmpty() && piece.values().present().stream().anyMatch(text -> text.contains(next));
            int width = piece.values().width();
            boolean fixed = width > 0
                    && (open
                            || fromTheEnd
                            || touchesNext
                            || holdsNext
                            || piece.encoding().isBinary()
                            || piece.encoding().isTextInBytes());
            if (!fixed && open) {
                // Nothing could say where it starts, so it is left to the field before it.
                continue;
            }
            open |= !fixed;
            fromTheEnd |= !fixed && holdsNext;
            elements.add(new KeyPattern.Slot(name, fixed ? width : KeyPattern.OPEN));
            encodings.add(piece.encoding());
        }
        if (!tail.isEmpty()) {
            elements.add(new KeyPattern.Slot("field" + encodings.size(), KeyPattern.OPEN, Span.bytes(tail)));
            encodings.add(Encoding.TEXT);
        }
        return new KeyLayout(new KeyPattern(elements), encodings, Span.bytes(delimiter));
    }
}

package dev.keyheat.ui.designer;

import dev.keyheat.access.RowKey;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One rule as a row of pieces that can be added, moved and removed. The text between pieces stays where it is.
 *
 * @param fields the rule's own pattern, if it was typed with one
 * @param gaps the text before each piece, and after the last, with a character for each byte
 * @param separator what goes beside a new piece
 */
record Draft(@Nullable KeyPattern fields, List<Piece> pieces, List<String> gaps, String separator) {
    private static final Pattern LABEL = Pattern.compile("[\\w-]+=$");

    /**
     * Any part but text.
     *
     * @param label the {@code name=} that stands before it and goes wherever it goes; mostly empty
     */
    record Piece(String label, Part part) {
        Piece(Part part) {
            this("", part);
        }
    }

    static Draft of(Rule rule, RowKey separator) {
        List<Piece> pieces = new ArrayList<>();
        List<String> gaps = new ArrayList<>();
        String gap = "";
        for (Part part : rule.parts()) {
            if (part instanceof Part.Text text) {
                gap += Span.characters(text.bytes());
            } else {
                Matcher label = LABEL.matcher(gap);
                int cut = label.find() ? label.start() : gap.length();
                gaps.add(gap.substring(0, cut));
                pieces.add(new Piece(gap.substring(cut), part));
                gap = "";
            }
        }
        gaps.add(gap);
        return new Draft(rule.fields(), pieces, gaps, Span.characters(separator));
    }

    Rule rule() {
        List<Part> parts = new ArrayList<>();
        for (int place = 0; place <= pieces.size(); place++) {
            String text = gaps.get(place) + (place < pieces.size() ? pieces.get(place).label : "");
            if (!text.isEmpty()) {
                parts.add(new Part.Text(Span.bytes(text)));
            }
            if (place < pieces.size()) {
                parts.add(pieces.get(place).part);
            }
        }
        return new Rule(Scope.OTHERS, fields, parts);
    }

    String text() {
        return rule().forEveryKey().toString();
    }

    /** What the key is made from, each once. A salt adds nothing that a reader could know. */
    List<Source> sources() {
        return pieces.stream()
                .map(Piece::part)
                .filter(part -> part.saltBuckets() == 0)
                .flatMap(part -> ((Part.Field) part).sources().stream())
                .distinct()
                .toList();
    }

    Draft inserted(int place, Piece piece) {
        List<Piece> edited = new ArrayList<>(pieces);
        List<String> between = new ArrayList<>(gaps);
        int at = Math.min(place, pieces.size());
        edited.add(at, piece);
        if (pieces.isEmpty()) {
            between.add("");
        } else {
            between.add(Math.min(at + 1, pieces.size()), separator);
        }
        return new Draft(fields, edited, between, separator);
    }

    /** The last piece stays: a key needs one. */
    Draft removed(int place) {
        if (pieces.size() == 1) {
            return this;
        }
        List<Piece> edited = new ArrayList<>(pieces);
        List<String> between = new ArrayList<>(gaps);
        edited.remove(place);
        between.remove(Math.min(place + 1, pieces.size() - 1));
        return new Draft(fields, edited, between, separator);
    }

    Draft moved(int from, int to) {
        List<Piece> order = new ArrayList<>(pieces);
        order.add(Math.max(0, Math.min(pieces.size() - 1, to)), order.remove(from));
        return new Draft(fields, order, gaps, separator);
    }

    Draft replaced(int place, Part part) {
        List<Piece> edited = new ArrayList<>(pieces);
        edited.set(place, new Piece(pieces.get(place).label, part));
        return new Draft(fields, edited, gaps, separator);
    }
}

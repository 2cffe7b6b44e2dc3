package dev.keyheat.lessons;

import dev.keyheat.access.JsonField;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A bound on a figure: an outcome stored with a design, or a goal of a challenge. */
public record Claim(Figure figure, Relation relation, double bound) {
    private static final Pattern SPELLING = Pattern.compile("\\s*([^\\s<>=]+)\\s*(<=|>=|=)\\s*(\\d+(?:\\.\\d+)?)\\s*");

    /** How a figure stands to its bound. */
    public enum Relation {
        AT_MOST("at most"),
        AT_LEAST("at least"),
        EXACTLY("exactly");

        private final String words;

        Relation(String words) {
            this.words = words;
        }
    }

    /** Reads a text such as {@code nodes >= 8, history.requests = 1}. */
    static List<Claim> listed(JsonField json, Exhibit exhibit) {
        List<Claim> claims = new ArrayList<>();
        for (String text : json.text().split(",", -1)) {
            Matcher parts = SPELLING.matcher(text);
            json.require(
                    parts.matches(), "bounds with <=, >= or =, between commas, such as \"nodes >= 8, deletes = 0\"");
            Relation relation = switch (parts.group(2)) {
                case "<=" -> Relation.AT_MOST;
                case ">=" -> Relation.AT_LEAST;
                default -> Relation.EXACTLY;
            };
            claims.add(new Claim(
                    Figure.named(parts.group(1), exhibit, json), relation, Double.parseDouble(parts.group(3))));
        }
        return List.copyOf(claims);
    }

    /** The figure is taken as it is shown, to one decimal, so that no verdict seems to contradict it. */
    public boolean holds(Outcome outcome) {
        double value = Math.floor(10 * figure.of(outcome) + 0.5) / 10;
        return switch (relation) {
            case AT_MOST -> value <= bound;
            case AT_LEAST -> value >= bound;
            case EXACTLY -> value == bound;
        };
    }

    /** {@code at most 1 request}. */
    public String describe(Design design) {
        return relation.words + " " + figure.spell(bound, design);
    }
}

package dev.keyheat.schema.internal.model;

import dev.keyheat.access.Figures;
import dev.keyheat.access.internal.Rounding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How many different values a field or a column has.
 *
 * @param values an estimate unless {@code exact}
 * @param recurs whether a value comes twice or more, as a rule
 */
public record Cardinality(long values, boolean exact, boolean recurs) {
    /** From values that were drawn at random among so many. */
    public static Cardinality of(List<?> drawn, long population) {
        Map<Object, Integer> counts = new HashMap<>();
        drawn.forEach(value -> counts.merge(value, 1, Integer::sum));
        long once = counts.values().stream().filter(count -> count == 1).count();
        long twice = counts.values().stream().filter(count -> count == 2).count();
        boolean exact = drawn.size() >= population || once == 0;
        // Chao's estimate: the values seen once and twice say how many were not seen at all.
        long values = exact ? counts.size() : Math.min(population, counts.size() + once * (once - 1) / (2 * twice + 2));
        return new Cardinality(values, exact, 2 * values <= population);
    }

    /** {@code 3 values}, {@code about 5,000 values} or {@code mostly unique}. */
    public String describe() {
        if (exact) {
            return Figures.counted(values, "value");
        }
        long rounded = Rounding.toTwoDigits((double) values);
        return recurs ? "about " + Figures.counted(rounded, "value") : "mostly unique";
    }
}

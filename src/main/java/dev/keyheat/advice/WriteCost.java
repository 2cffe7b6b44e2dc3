package dev.keyheat.advice;

import dev.keyheat.access.Figures;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.template.Filter;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a new key asks of writers.
 *
 * @param keyBytesBefore the mean length of a key
 * @param ingest what they must do to build it, as a sentence
 */
public record WriteCost(double keyBytesBefore, double keyBytesAfter, String ingest) {
    private static final int KEYS_MEASURED = 2_000;

    static WriteCost of(AccessIndex before, AccessIndex after, KeyTemplate template) {
        return new WriteCost(meanLength(before), meanLength(after), ingest(template));
    }

    /** The key's length and the writers' work, in two sentences. */
    public String describe() {
        long from = Math.round(keyBytesBefore);
        long to = Math.round(keyBytesAfter);
        return (from == to ? "Keys stay at " : "Keys go from " + Figures.whole(from) + " to ")
                + Figures.counted(to, "byte") + ". " + ingest;
    }

    private static double meanLength(AccessIndex index) {
        int measured = Math.min(KEYS_MEASURED, index.keys());
        return IntStream.range(0, measured)
                .map(i -> index.key((int) ((long) i * index.keys() / measured)).length())
                .average()
                .orElseThrow();
    }

    private static String ingest(KeyTemplate template) {
        List<String> duties = new ArrayList<>();
        if (!template.columns().isEmpty()) {
            duties.add("know " + String.join(" and ", template.columns()));
        }
        if (template.usesTime()) {
            duties.add("add the time to each key");
        }
        for (Part part : template.parts()) {
            if (part instanceof Part.Field field) {
                field.filters().stream().map(WriteCost::duty).forEach(duties::add);
            } else if (part instanceof Part.RandomSalt) {
                duties.add("draw a bucket at random");
            }
        }
        return duties.isEmpty()
                ? "Writers build it from parts that they already have."
                : "Writers must " + Figures.listed(duties.stream().distinct().toList(), "and") + ".";
    }

    private static String duty(Filter filter) {
        if (filter instanceof Filter.Salt) {
            return "compute a CRC-32 for each key";
        } else if (filter instanceof Filter.Pad) {
            return "pad the number with zeros";
        } else if (filter instanceof Filter.Reverse) {
            return "reverse the id";
        } else if (filter instanceof Filter.ReverseDomain) {
            return "reverse the domain";
        }
        return filter instanceof Filter.OfTime ? "spell the time the new way" : "cut the old key into its fields";
    }
}

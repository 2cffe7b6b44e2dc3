package dev.keyheat.schema.internal.rowtypes;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.infer.KeySample;
import dev.keyheat.schema.internal.infer.SampledKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How the rows of a group are used. Each row counts once, so that a hot one changes nothing.
 *
 * @param written the part of them whose first access is a write
 * @param bytes what that access moves, by median; not above 0 if the log does not say
 */
record Usage(double written, double bytes) {
    /** Chance and a passing job move a part by less than this. */
    private static final double OTHER_MIX = 0.3;

    /** Rows of one sort differ in size by less than this factor, by median. */
    private static final double OTHER_SIZE = 4;

    /** A part of fewer rows is chance. */
    private static final int FEWEST_ROWS = 100;

    /**
     * Where other leading words name row types, so do words with like keys whose rows are used in other ways, such as {@code
     * product#} and {@code stock#}. Keys that move stay together, since their tails need one fix.
     */
    static List<AlikeGroups> part(AccessIndex index, AlikeGroups alike) {
        if (alike.groups().size() == 1
                || alike.groups().size() > LeadingWords.FEW
                || alike.shape().moves()
                || alike.groups().stream()
                        .anyMatch(group -> group.oneOfMany() || group.keys().size() < FEWEST_ROWS)) {
            return List.of(alike);
        }
        Map<Usage, AlikeGroups> parts = new LinkedHashMap<>();
        for (KeyGroup group : alike.groups()) {
            Usage own = of(index, group);
            Usage first =
                    parts.keySet().stream().filter(own::isLike).findFirst().orElse(own);
            parts.computeIfAbsent(first, unused -> new AlikeGroups(alike.shape(), alike.holdRows(), new ArrayList<>()))
                    .groups()
                    .add(group);
        }
        return List.copyOf(parts.values());
    }

    private static Usage of(AccessIndex index, KeyGroup group) {
        List<SampledKey> keys = KeySample.ofKeys(index, group.keys(), LeadingWords.KEYS_LOOKED_AT)
                .keys();
        return new Usage(
                Sampling.share(keys, SampledKey::written),
                Sampling.median(keys.stream().mapToDouble(key -> (double) index.bytes(index.firstRecord(key.rank())))));
    }

    private boolean isLike(Usage other) {
        double smaller = Math.min(bytes, other.bytes);
        return Math.abs(written - other.written) < OTHER_MIX
                && (smaller <= 0 || Math.max(bytes, other.bytes) < OTHER_SIZE * smaller);
    }
}

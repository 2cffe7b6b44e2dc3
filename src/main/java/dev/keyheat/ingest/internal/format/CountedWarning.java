package dev.keyheat.ingest.internal.format;

import dev.keyheat.access.Figures;

/**
 * A warning about something that can happen on any line, given once with its count.
 *
 * @param sentence holds {@code %s} where the count and its noun go
 */
public record CountedWarning(String sentence, String noun) {
    String text(long count) {
        return sentence.replace("%s", Figures.counted(count, noun));
    }
}

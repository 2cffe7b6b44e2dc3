package dev.keyheat.ui.schema.internal;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The encodings that a user can give a field, each with the words that say so in a key schema. */
enum Reading {
    INFERRED("Inferred"),
    INTEGER("Big-endian integer", "int"),
    SIGNED("Sign-flipped integer", "signed"),
    SECONDS("Seconds", "s"),
    MILLISECONDS("Milliseconds", "ms"),
    MICROSECONDS("Microseconds", "us"),
    NANOSECONDS("Nanoseconds", "ns"),
    SIGNED_SECONDS("Sign-flipped seconds", "signed", "s"),
    SIGNED_MILLISECONDS("Sign-flipped milliseconds", "signed", "ms"),
    SIGNED_MICROSECONDS("Sign-flipped microseconds", "signed", "us"),
    SIGNED_NANOSECONDS("Sign-flipped nanoseconds", "signed", "ns");

    private final String title;
    private final String words;

    Reading(String title, String... words) {
        this.title = title;
        this.words = String.join(":", words);
    }

    /** The one that says most of what some words say. */
    static Reading in(List<String> said) {
        return Stream.of(values())
                .filter(reading -> said.containsAll(reading.words()))
                .max(Comparator.comparing(Reading::isTime)
                        .thenComparingInt(reading -> reading.words().size()))
                .orElseThrow();
    }

    static boolean isWord(String word) {
        return Stream.of(values()).anyMatch(reading -> reading.words().contains(word));
    }

    String title() {
        return title;
    }

    List<String> words() {
        return words.isEmpty() ? List.of() : List.of(words.split(":", -1));
    }

    boolean isTime() {
        return compareTo(SECONDS) >= 0;
    }

    /** Whether it takes the bytes themselves for a number, which suits no text. */
    boolean isBinary() {
        return this == INTEGER || words.contains("signed");
    }
}

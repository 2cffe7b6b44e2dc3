package dev.keyheat.access.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Stream;

/** The signs outside ASCII that people choose as delimiters, since no value holds them. Any other such character is taken for a letter. */
public final class Signs {

    /** Each as its UTF-8, with a character for each byte. */
    public static final List<String> ALL = Stream.of("§", "¦", "¶", "•", "†", "→", "»", "‖", "│", "␟")
            .map(sign -> new String(sign.getBytes(UTF_8), ISO_8859_1))
            .toList();

    /** A regular expression for any one of them. */
    public static final String ANY = "(?:" + String.join("|", ALL) + ")";

    private Signs() {}
}

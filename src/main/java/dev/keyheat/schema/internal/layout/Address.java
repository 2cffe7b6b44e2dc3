package dev.keyheat.schema.internal.layout;

import dev.keyheat.schema.internal.model.Encoding;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An id with marks of its own, which are no delimiters of the key that holds it. */
public enum Address {
    MAC("\\p{XDigit}{2}([:-])\\p{XDigit}{2}(\\1\\p{XDigit}{2}){4}", 6, true),
    IP_6("\\p{XDigit}{1,4}(:\\p{XDigit}{1,4}){7}", 8, true),
    /** Its last digits may pass for a time. */
    PHONE("\\+\\d{8,15}", 1, true),
    IP_4("\\d{1,3}(\\.\\d{1,3}){3}", 4, false),
    MAIL("[^@]+@[^@.]+\\.\\p{Alpha}{2,}", 3, false);

    /** Numbers between colons or dashes, with no letter among them, may be anything. */
    private static final Pattern NUMBERS_ONLY = Pattern.compile("[\\d:-]*");

    private final Pattern form;
    private final int pieces;

    /** False if the pieces before it may be more of it, and if a key that is nothing else is better told by its parts. */
    private final boolean whole;

    Address(String form, int pieces, boolean whole) {
        this.form = Pattern.compile(form);
        this.pieces = pieces;
        this.whole = whole;
    }

    /** The one that some pieces start with, in a key of so many pieces in all. */
    static Optional<Address> at(List<Piece> ahead, int all) {
        return Stream.of(values())
                .filter(address -> address.pieces <= ahead.size() && (address.whole || address.pieces < all))
                .filter(address -> address.fits(Piece.joined(ahead.subList(0, address.pieces))))
                .findFirst();
    }

    /** Whether the first word of a text, with the mark that ends it, is only the start of an address. */
    public static boolean holds(String text, String word) {
        return word.endsWith("@")
                || Stream.of(MAC, IP_6)
                        .map(address -> address.form.matcher(text))
                        .anyMatch(match -> match.lookingAt() && match.end() > word.length());
    }

    /** How many pieces its marks cut it into. */
    int pieces() {
        return pieces;
    }

    Piece join(List<Piece> ahead) {
        String separator = ahead.get(0).separator();
        Values text = Piece.joined(ahead.subList(0, pieces));
        return whole ? Piece.whole(separator, text, Encoding.TEXT) : Piece.text(separator, text);
    }

    private boolean fits(Values text) {
        return text.nearlyAll(form) && !text.nearlyAll(NUMBERS_ONLY);
    }
}

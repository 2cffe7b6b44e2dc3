package dev.keyheat.schema.internal.layout;

import dev.keyheat.schema.internal.model.Encoding;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Values with a grammar of their own, whose marks part none of a key's fields: a URL, a list in brackets, or base 64.
 * Behind a time, where a fix may move it, such a value is one field.
 */
final class NestedValues {
    private static final String URL = "[a-z]+://(?:(?!\\1).)*+";
    private static final String LIST = "[\\w.-]*+[\\[{(][^\\[\\]{}()]*[,:=][^\\[\\]{}()]*[\\]})]";
    private static final String BASE_64 = "(?:(?!\\1)[\\w+/-]){6,}+==?";

    /** Between two of the same delimiter, or from one to the key's end. */
    private static final Pattern NESTED =
            Pattern.compile("(?<=([#|\\x00\\x1F\\t/:;~^!]))(?:" + String.join("|", URL, LIST, BASE_64) + ")(?=\\1|$)");

    private NestedValues() {}

    /** The nested value, and whatever a function cuts on either side of it; none if the keys have no such value. */
    static Optional<List<Piece>> cutAround(Values keys, Function<Values, List<Piece>> cut) {
        if (keys.isBinary() || !keys.nearlyAll(NESTED.asPredicate())) {
            return Optional.empty();
        }
        Values before = keys.upTo(NESTED);
        Values nested = keys.matching(NESTED);
        return TimeFinder.holdATime(before) && !TimeFinder.holdATime(nested)
                ? Optional.of(Piece.around(before, Piece.whole("", nested, Encoding.TEXT), keys.behind(NESTED), cut))
                : Optional.empty();
    }
}

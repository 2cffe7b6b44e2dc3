package dev.keyheat.rekey;

import dev.keyheat.access.Delimiter;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Works out what separates the segments of a template's keys. */
final class NewDelimiter {
    private NewDelimiter() {}

    /** Empty where the template does not tell, and the new keys themselves must. */
    static Optional<Delimiter> of(KeyTemplate template, Delimiter old) {
        if (!template.rules().isPlain()) {
            return Optional.of(old).filter(delimiter -> !delimiter.isNone());
        }
        List<Part> parts = template.parts();
        List<Integer> separators = IntStream.range(1, parts.size() - 1)
                .filter(at -> parts.get(at) instanceof Part.Text text && isPunctuation(text))
                .boxed()
                .toList();
        if (separators.stream().anyMatch(at -> delimiterAt(parts, at).equals(old))) {
            return Optional.of(old);
        }
        // In 3_user#7 the underscore only sets off the salt; the key's own structure is still at the #.
        Optional<Integer> betweenValues = separators.stream()
                .filter(at -> parts.get(at - 1).saltBuckets() == 0)
                .findFirst();
        if (betweenValues.isEmpty() && !old.isNone() && parts.stream().anyMatch(NewDelimiter::keepsOldDelimiters)) {
            return Optional.of(old);
        }
        return betweenValues.or(() -> separators.stream().findFirst()).map(at -> delimiterAt(parts, at));
    }

    private static Delimiter delimiterAt(List<Part> parts, int at) {
        return new Delimiter(((Part.Text) parts.get(at)).bytes());
    }

    private static boolean isPunctuation(Part.Text text) {
        return IntStream.range(0, text.bytes().length())
                .map(text.bytes()::byteAt)
                .noneMatch(value -> value < 0x80 && Character.isLetterOrDigit(value));
    }

    private static boolean keepsOldDelimiters(Part part) {
        return part instanceof Part.Field field
                && field.saltBuckets() == 0
                && (field.sources().size() > 1
                        || field.sources().get(0) instanceof Source.Key
                        || (field.sources().get(0) instanceof Source.Segments some && some.last() > some.first()));
    }
}

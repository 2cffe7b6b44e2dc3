package dev.keyheat.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.keyheat.access.internal.files.FileErrors;
import dev.keyheat.access.internal.files.JsonDocuments;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A place in a JSON document that a person wrote. Asking for the wrong thing throws a {@link KeyheatException} that
 * names the file and the field, as in {@code fleet.json: traffic[0].rate must be a number}.
 *
 * @param origin the document's name in messages
 * @param path the way to this field; empty for the whole document
 * @param node what is there; a missing node if nothing is
 */
public record JsonField(String origin, String path, JsonNode node) {

    public static JsonField read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), in);
        } catch (IOException e) {
            throw FileErrors.ofReading(file.toString(), e);
        }
    }

    /** Reads a document in UTF-8, UTF-16 or UTF-32. */
    public static JsonField read(String origin, InputStream in) throws IOException {
        return new JsonField(origin, "", JsonDocuments.read(origin, in));
    }

    /** Checks the {@code version} of a document, which is the given kind of thing. */
    public void requireVersion(int newest, String kind) {
        JsonField version = get("version");
        if (!version.isPresent()) {
            throw version.mistake("is missing. A " + kind + " starts with \"version\": " + newest + ".");
        } else if (version.whole(1, Integer.MAX_VALUE) > newest) {
            throw new KeyheatException(origin + " is a " + kind + " of version " + version.node
                    + ", and this Keyheat reads up to version " + newest + ". Use a newer Keyheat.");
        }
    }

    public JsonField get(String name) {
        require(node.isObject(), "an object in braces");
        return new JsonField(origin, path.isEmpty() ? name : path + "." + name, node.path(name));
    }

    public boolean isPresent() {
        return !node.isMissingNode() && !node.isNull();
    }

    /** What a function makes of a field of this object, if it has one. */
    public <T> Optional<T> optional(String name, Function<JsonField, T> reading) {
        return Optional.of(get(name)).filter(JsonField::isPresent).map(reading);
    }

    /** Refuses any other field in this object, so that a misspelt one is not passed over in silence. */
    public JsonField only(String... names) {
        List<String> known = List.of(names);
        fields().forEach((name, field) -> {
            if (!known.contains(name)) {
                throw field.mistake("is not known. The fields here are: " + String.join(", ", known) + ".");
            }
        });
        return this;
    }

    /** This object's fields, in the document's order. */
    public Map<String, JsonField> fields() {
        require(node.isObject(), "an object in braces");
        Map<String, JsonField> fields = new LinkedHashMap<>();
        node.properties().forEach(entry -> fields.put(entry.getKey(), get(entry.getKey())));
        return fields;
    }

    /** This list's items; there is at least one. */
    public List<JsonField> items() {
        require(node.isArray() && !node.isEmpty(), "a list in brackets with at least one item");
        return IntStream.range(0, node.size())
                .mapToObj(item -> new JsonField(origin, path + "[" + item + "]", node.get(item)))
                .toList();
    }

    public List<String> texts() {
        return items().stream().map(JsonField::text).toList();
    }

    public String text() {
        require(node.isTextual(), "text in quotes");
        return node.textValue();
    }

    public String oneOf(List<String> words) {
        require(node.isTextual() && words.contains(node.textValue()), "one of: " + String.join(", ", words));
        return node.textValue();
    }

    public boolean flag() {
        require(node.isBoolean(), "true or false");
        return node.booleanValue();
    }

    public long whole(long least, long most) {
        boolean whole = node.canConvertToExactIntegral() && node.canConvertToLong();
        require(
                whole && node.longValue() >= least && node.longValue() <= most,
                "a whole number from " + Figures.whole(least) + " to " + Figures.whole(most));
        return node.longValue();
    }

    public double number(double least, double most) {
        require(
                node.isNumber() && node.doubleValue() >= least && node.doubleValue() <= most,
                "a number from " + plain(least) + " to " + plain(most));
        return node.doubleValue();
    }

    /** Throws unless the condition holds, saying what this field must be and what it is. */
    public void require(boolean condition, String expected) {
        if (!condition) {
            String found = node.toString();
            throw mistake(
                    isPresent()
                            ? "must be " + expected + (found.length() <= 40 ? "; it is " + found : "") + "."
                            : (path.isEmpty() ? "is empty" : "is missing") + ". It must be " + expected + ".");
        }
    }

    /** An exception for a sentence that goes on from this field's name: "is not known." */
    public KeyheatException mistake(String rest) {
        return new KeyheatException(origin + ": " + (path.isEmpty() ? "the document" : path) + " " + rest);
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}

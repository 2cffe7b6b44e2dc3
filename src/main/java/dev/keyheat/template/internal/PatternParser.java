package dev.keyheat.template.internal;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the text of a {@link KeyPattern}, or says where its first mistake is. */
public final class PatternParser {
    /** Far more than any real key has. */
    public static final int MOST_FIELDS = 64;

    /** Letters, digits and underscores, so that a name needs no escaping in a template. */
    public static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

    /** These mean something else between a template's braces. */
    public static final Set<String> RESERVED = Set.of("key", "random");

    private static final Pattern FIELD =
            Pattern.compile("<((?:\\\\x\\p{XDigit}{2}|[^\\p{L}\\p{N}_<>\\\\])*+)(" + NAME + ")((?::[^:<>]*+)*+)>");

    /** So many bytes, or a length in one to four. */
    private static final Pattern WIDTH = Pattern.compile("\\d{1,9}|" + KeyPattern.LENGTH_WORD + "[1-4]");

    /** Makes the exception for a mistake that lies between two places of the text. */
    @FunctionalInterface
    public interface Mistakes {
        RuntimeException at(int start, int end, String problem);
    }

    /** A pattern, and by each field's name the words that follow it after colons, such as {@code time}. */
    public record Parsed(KeyPattern pattern, Map<String, List<String>> hints) {}

    private final String text;
    private final Mistakes mistakes;
    private final List<KeyPattern.Element> elements = new ArrayList<>();
    private final Map<String, List<String>> hints = new LinkedHashMap<>();

    /** Whether a field of open width has come since the last literal. */
    private boolean open;

    private PatternParser(String text, Mistakes mistakes) {
        this.text = text;
        this.mistakes = mistakes;
    }

    public static Parsed parse(String text, int start, int end, Mistakes mistakes) {
        PatternParser parser = new PatternParser(text, mistakes);
        for (int at = start; at < end; ) {
            at = text.charAt(at) == '<' ? parser.field(at, end) : parser.literal(at, end);
        }
        return new Parsed(new KeyPattern(parser.elements), parser.hints);
    }

    private int literal(int start, int end) {
        int at = start;
        for (; at < end && text.charAt(at) != '<'; at++) {
            if (text.charAt(at) == '>') {
                throw mistakes.at(at, at + 1, "This > closes nothing. For one in the key, write \\x3E.");
            }
        }
        elements.add(new KeyPattern.Literal(RowKey.ofEscaped(text.substring(start, at))));
        open = false;
        return at;
    }

    private int field(int start, int limit) {
        Matcher field = FIELD.matcher(text).region(start, limit);
        if (!field.lookingAt()) {
            int closing = text.indexOf('>', start);
            throw mistakes.at(
                    start,
                    closing < 0 ? start + 1 : Math.min(limit, closing + 1),
                    "A field is a name in angle brackets, with its width in bytes if that is fixed: <host>, <time:8>."
                            + " A name has letters, digits and underscores.");
        }
        List<String> words = Stream.of(field.group(3).split(":", -1))
                .skip(1)
                .map(String::strip)
                .toList();
        List<String> widths = words.stream().filter(WIDTH.asMatchPredicate()).toList();
        KeyPattern.Slot slot =
                slot(field.group(2), widths.isEmpty() ? "" : widths.get(0), RowKey.ofEscaped(field.group(1)));
        objection(slot, widths.size(), field.end() == limit).ifPresent(problem -> {
            throw mistakes.at(start, field.end(), problem);
        });
        elements.add(slot);
        hints.put(
                slot.name(),
                words.stream().filter(word -> !widths.contains(word)).toList());
        open |= slot.needsAnEnd();
        return field.end();
    }

    private static KeyPattern.Slot slot(String name, String width, RowKey lead) {
        if (width.startsWith(KeyPattern.LENGTH_WORD)) {
            return new KeyPattern.Slot(
                    name, KeyPattern.OPEN, lead, Integer.parseInt(width.substring(KeyPattern.LENGTH_WORD.length())));
        }
        return new KeyPattern.Slot(name, width.isEmpty() ? KeyPattern.OPEN : Integer.parseInt(width), lead);
    }

    private Optional<String> objection(KeyPattern.Slot slot, int widths, boolean last) {
        if (RESERVED.contains(slot.name())) {
            return Optional.of(
                    "In a template, " + slot.name() + " means something else. Give this field another name.");
        } else if (hints.containsKey(slot.name())) {
            return Optional.of("Two fields are called " + slot.name() + ". Give each its own name.");
        } else if (hints.size() == MOST_FIELDS) {
            return Optional.of("A key can have " + MOST_FIELDS + " fields at most.");
        } else if (widths > 1 || slot.width() == 0 || slot.width() > KeyTooLongException.MOST_BYTES) {
            return Optional.of(
                    "A field has one width, from 1 to " + Figures.whole(KeyTooLongException.MOST_BYTES) + " bytes.");
        } else if (slot.isTail() && (!last || widths > 0)) {
            return Optional.of("An optional tail, such as <#rest>, comes last and has no width.");
        } else if (open && slot.width() == KeyPattern.OPEN && !slot.isTail()) {
            return Optional.of("Nothing says where this field starts. Put the delimiter before it, or give it or the"
                    + " field before it a width in bytes, as in <" + slot.name() + ":8>.");
        }
        return Optional.empty();
    }
}

package dev.keyheat.ui.schema.internal;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.rekey.internal.design.Target;
import dev.keyheat.schema.internal.declared.SchemaText;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.PatternParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A key schema's text, in which one field can be changed while all else stays as it was typed. */
record SchemaLines(String text) {
    private static final Pattern ROW_TYPE = Pattern.compile("[^;\\r\\n]+");

    /** Its groups are what comes before the name, the name, and the words after it. */
    private static final Pattern FIELD =
            Pattern.compile("(<(?:\\\\x\\p{XDigit}{2}|[^\\p{L}\\p{N}_<>\\\\])*+)(" + PatternParser.NAME + ")([^<>]*)>");

    /** A line for each row type that has a field to speak of. */
    static SchemaLines of(TableSchema table) {
        return new SchemaLines(table.rowTypes().stream()
                .filter(type -> !Target.slots(type.schema().pattern()).isEmpty())
                .map(SchemaText::of)
                .collect(Collectors.joining("\n")));
    }

    /** Throws a {@link KeyheatException} for the first mistake, with its line if there are several. */
    void check() {
        List<String> lines = text.lines().toList();
        for (int line = 0; lines.size() > 1 && line < lines.size(); line++) {
            try {
                SchemaText.parse(lines.get(line));
            } catch (KeyheatException mistake) {
                throw new KeyheatException("Line " + (line + 1) + ": " + mistake.getMessage(), mistake);
            }
        }
        SchemaText.parse(text);
    }

    /** The words after a field's name: its width, its kind and its encoding, as far as they are given. */
    List<String> words(RowType type, KeyField field) {
        return wordsOf(find(lineOf(type), type, field));
    }

    SchemaLines renamed(RowType type, KeyField field, String name) {
        if (!PatternParser.NAME.matcher(name).matches()) {
            throw new KeyheatException("\"" + name + "\" cannot name a field. A name has letters, digits and"
                    + " underscores, and does not start with a digit.");
        }
        return rewritten(type, field, found -> spell(found, name, wordsOf(found)));
    }

    /** A unit of time goes when the field stops being a time. */
    SchemaLines withKind(RowType type, KeyField field, FieldKind kind) {
        return rewritten(type, field, found -> {
            List<String> words = new ArrayList<>(wordsOf(found));
            words.removeIf(word -> isKind(word)
                    || (kind != FieldKind.TIME && Reading.in(List.of(word)).isTime()));
            words.add(kind.label());
            return spell(found, found.group(2), words);
        });
    }

    /** A kind that contradicts the encoding goes, and is inferred anew. */
    SchemaLines withReading(RowType type, KeyField field, Reading reading) {
        return rewritten(type, field, found -> {
            List<String> words = new ArrayList<>(wordsOf(found));
            words.removeIf(word -> Reading.isWord(word)
                    || (isKind(word)
                            && reading != Reading.INFERRED
                            && reading.isTime() != word.equals(FieldKind.TIME.label())));
            words.addAll(reading.words());
            return spell(found, found.group(2), words);
        });
    }

    private SchemaLines rewritten(RowType type, KeyField field, Function<MatchResult, String> change) {
        String line = lineOf(type);
        MatchResult found = find(line, type, field);
        String edited = line.substring(0, found.start()) + change.apply(found) + line.substring(found.end());
        SchemaLines next = new SchemaLines(declaring(type)
                .map(own -> text.substring(0, own.start()) + edited + text.substring(own.end()))
                .orElseGet(() -> (text.stripTrailing() + "\n" + edited).strip()));
        next.check();
        return next;
    }

    /** A row type that the text leaves out, or gives with no angle brackets, is spelled out first. */
    private String lineOf(RowType type) {
        return declaring(type)
                .map(MatchResult::group)
                .filter(line -> line.contains("<"))
                .orElseGet(() -> SchemaText.of(type));
    }

    private Optional<MatchResult> declaring(RowType type) {
        return ROW_TYPE.matcher(text)
                .results()
                .filter(line -> SchemaText.parse(line.group()).stream()
                        .anyMatch(declared -> Set.copyOf(declared.prefixes()).equals(Set.copyOf(type.prefixes()))))
                .findFirst();
    }

    /** By its place and not its name, which may have changed since the row type was worked out. */
    private static MatchResult find(String line, RowType type, KeyField field) {
        int place = Target.slots(type.schema().pattern()).indexOf(new Source.Column(field.name()));
        return FIELD.matcher(line)
                .results()
                .skip(place)
                .findFirst()
                .orElseThrow(() -> new KeyheatException("The text no longer has the field " + field.name() + "."));
    }

    private static List<String> wordsOf(MatchResult field) {
        return Stream.of(field.group(3).split(":", -1))
                .skip(1)
                .map(String::strip)
                .toList();
    }

    private static String spell(MatchResult field, String name, List<String> words) {
        return field.group(1) + name + words.stream().map(word -> ":" + word).collect(Collectors.joining()) + ">";
    }

    private static boolean isKind(String word) {
        return Stream.of(FieldKind.values()).anyMatch(kind -> kind.label().equals(word));
    }
}

package dev.keyheat.ui.schema.internal;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.rekey.internal.design.Target;
import dev.keyheat.schema.internal.declared.DeclaredType;
import dev.keyheat.schema.internal.declared.SchemaText;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.PatternParser;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A key schema's text, in which one field can be changed while all else stays as it was typed. */
record SchemaLines(String text) {
    private static final Pattern ROW_TYPE = Pattern.compile("[^;\\r\\n]+");

    /** Its groups are what comes before the name, the name, and the words after it. */
    private static final Pattern FIELD =
            Pattern.compile("(<(?:\\\\x\\p{XDigit}{2}|[^\\p{L}\\p{N}_<>\\\\])*+)(" + PatternParser.NAME + ")([^<>]*)>");

    /** A line for each row type. */
    static SchemaLines of(TableSchema table) {
        return new SchemaLines(table.rowTypes().stream().map(SchemaText::of).collect(Collectors.joining("\n")));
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

    SchemaLines with(RowType type, KeyField field, Aspect aspect, String word) {
        return rewritten(type, field, found -> spell(found, found.group(2), aspect.say(word, wordsOf(found))));
    }

    /** Throws a {@link KeyheatException} if the change would make a mistake. */
    private SchemaLines rewritten(RowType type, KeyField field, Function<MatchResult, String> change) {
        String line = lineOf(type);
        MatchResult found = find(line, type, field);
        String edited = line.substring(0, found.start()) + change.apply(found) + line.substring(found.end());
        SchemaLines next = new SchemaLines(declaring(type)
                .map(own -> text.substring(0, own.start()) + edited + text.substring(own.end()))
                .orElseGet(() -> (text.stripTrailing() + "\n" + edited).strip()));
        SchemaText.parse(next.text);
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
        List<MatchResult> lines = ROW_TYPE.matcher(text)
                .results()
                .filter(line -> !line.group().isBlank())
                .toList();
        List<DeclaredType> declared = SchemaText.parse(text);
        return IntStream.range(0, declared.size())
                .filter(at -> declared.get(at).scope().equals(type.scope()))
                .mapToObj(lines::get)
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
}

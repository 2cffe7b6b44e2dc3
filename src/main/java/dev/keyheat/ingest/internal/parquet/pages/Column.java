package dev.keyheat.ingest.internal.parquet.pages;

import dev.keyheat.ingest.internal.bytes.StoredNumber;
import java.util.List;
import java.util.function.Predicate;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/**
 * A leaf of a file's schema. Each of its entries has two levels: the definition level counts how many of its optional
 * and repeated ancestors are present, and the repetition level says which list goes on, or is 0 for a new row.
 *
 * @param path the dotted path, cut after each list: {@code request.entries} and {@code .rowKey}
 * @param definition the level of an entry that has a value
 * @param kept what its values are, if they are decoded to words and not to text
 */
public record Column(
        List<String> path,
        SchemaElement element,
        int definition,
        Use use,
        @Nullable StoredNumber kept) {
    /** A map's keys name its values, as a JSON object's do. The column of the values follows that of the keys. */
    public enum Use {
        VALUES,
        MAP_KEYS,
        MAP_VALUES
    }

    public Column(List<String> path, SchemaElement element, int definition, Use use) {
        this(path, element, definition, use, null);
    }

    /** The same column with its values as words, if they are numbers of a sort that passes a test. */
    public Column keepingNumbers(Predicate<StoredNumber> allowed) {
        return new Column(
                path,
                element,
                definition,
                use,
                LogicalTypes.storedNumber(element).filter(allowed).orElse(null));
    }

    /** The path that the same value would have in JSON. */
    public String name() {
        return String.join("", path);
    }

    /** The highest repetition level: how many lists it lies in. */
    public int repetition() {
        return path.size() - 1;
    }
}

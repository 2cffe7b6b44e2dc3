package dev.keyheat.ingest.internal.parquet.pages;

import dev.keyheat.access.internal.ByteWords;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.bytes.Fields;
import dev.keyheat.ingest.internal.bytes.StoredNumber;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns that were decoded to words. It spells their values for a row that is read by itself. For one thread. */
public final class KeptNumbers {
    private final Map<Integer, StoredNumber> byColumn = new HashMap<>();
    private final LogicalTypes.@Nullable OfNumbers[] spellings;
    private final TextBuffer spelt = new TextBuffer(new Allowance());

    public KeptNumbers(List<Column> columns) {
        spellings = new LogicalTypes.OfNumbers[columns.size()];
        for (int column = 0; column < columns.size(); column++) {
            StoredNumber kept = columns.get(column).kept();
            if (kept != null) {
                byColumn.put(column, kept);
                spellings[column] = LogicalTypes.ofNumbers(columns.get(column).element());
            }
        }
    }

    public boolean any() {
        return !byColumn.isEmpty();
    }

    public Map<Integer, StoredNumber> byColumn() {
        return byColumn;
    }

    /** Appends the text of an entry of any column to a record's fields, under a number. */
    public void append(int column, byte[] bytes, int from, int to, Fields fields, int number) {
        if (spell(column, bytes, from, to)) {
            fields.append(number, spelt.bytes(), 0, spelt.size());
        } else {
            fields.append(number, bytes, from, to);
        }
    }

    /** The text of an entry of any column. */
    public String text(int column, byte[] bytes, int from, int to) {
        return spell(column, bytes, from, to)
                ? ByteScan.text(spelt.bytes(), 0, spelt.size())
                : ByteScan.text(bytes, from, to);
    }

    /** False if the entry is its own text. */
    private boolean spell(int column, byte[] bytes, int from, int to) {
        LogicalTypes.OfNumbers spelling = spellings[column];
        if (spelling == null || from == to) {
            return false;
        }
        spelt.keep(0);
        spelling.add(ByteWords.getLong(bytes, from), spelt);
        return true;
    }
}

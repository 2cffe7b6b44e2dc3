package dev.keyheat.ingest.internal.parquet.pages;

import dev.keyheat.access.Figures;
import dev.keyheat.ingest.internal.bytes.Limits;
import dev.keyheat.ingest.internal.files.SeekableFile;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Walks one column of a row group, a row at a time. For one thread at a time. */
public final class ColumnCursor {
    /** A chunk is cut once it is full, so only a row of its own can take it this far. */
    private static final int LONGEST_CHUNK = Limits.LINE_BYTES + PackedRows.CHUNK_BYTES;

    private final int definition;
    private final int repetition;
    private final Pages pages;
    private final Encodings encodings;
    private long entriesLeft;
    private int leftInPage;
    private RunLengths repetitions = RunLengths.upTo(0, new PageBytes(new byte[0], 0, 0));
    private RunLengths definitions = repetitions;
    private Encoding encoding = Encoding.PLAIN;
    private PageBytes encoded = new PageBytes(new byte[0], 0, 0);

    // Made at a page's first value, since a page of nulls may hold nothing to decode.
    private Encodings.@Nullable Values values;

    // A row of a list ends only when the next entry's level says so. That level waits here; -1 if none does.
    private int nextRepetition = -1;

    public ColumnCursor(Column column, SeekableFile file, Codecs codecs, Allowance allowance) {
        pages = new Pages(file, codecs, allowance);
        definition = column.definition();
        repetition = column.repetition();
        encodings = new Encodings(column.element(), allowance);
    }

    /** Starts on a row group, once any before it has passed {@link #requireEnd}. */
    public void moveTo(PageRun run) {
        pages.moveTo(run);
        encodings.forgetEarlierValues();
        entriesLeft = run.entries();
    }

    /** Adds the next row's entries, as {@link PackedRows} has them. */
    public void addRow(TextBuffer out) {
        if (repetition == 0) {
            enterEntry();
            addEntry(0, out);
            return;
        }
        if (nextRepetition < 0 && readRepetition() != 0) {
            throw BadParquet.damaged("a list goes on before it has started");
        }
        int level = 0;
        do {
            addEntry(level, out);
            level = entriesLeft > 0 ? readRepetition() : -1;
        } while (level > 0);
        nextRepetition = level;
    }

    /** Called after the row group's last row. */
    public void requireEnd() {
        if (entriesLeft > 0 || leftInPage > 0 || nextRepetition >= 0) {
            throw BadParquet.damaged("a column has more values than its row group has rows");
        }
    }

    private int readRepetition() {
        enterEntry();
        return level(repetitions, repetition);
    }

    private void enterEntry() {
        if (entriesLeft-- <= 0) {
            throw BadParquet.damaged("a column has fewer values than its row group has rows");
        }
        while (leftInPage <= 0) {
            readPage();
        }
        leftInPage--;
    }

    private void addEntry(int level, TextBuffer out) {
        boolean hasValue = definition == 0 || level(definitions, definition) == definition;
        int place = out.skipWord();
        if (hasValue) {
            if (values == null) {
                values = encodings.of(encoding, encoded);
            }
            // Most columns have a dictionary. With that told apart, Java can inline both calls.
            if (values instanceof Dictionary.Lookups lookups) {
                lookups.addNext(out);
            } else {
                values.addNext(out);
            }
        }
        PackedRows.closeEntry(out, place, level, hasValue);
        if (out.size() > LONGEST_CHUNK) {
            throw BadParquet.overLimit("a row is larger than the limit of " + Figures.bytes(Limits.LINE_BYTES));
        }
    }

    private static int level(RunLengths levels, int highest) {
        int level = levels.next();
        if (level > highest) {
            throw BadParquet.damaged("a value is nested deeper than its column");
        }
        return level;
    }

    private void readPage() {
        PageBytes stored = pages.next();
        PageHeader header = pages.header();
        values = null;
        if (header.getType() == PageType.DATA_PAGE && header.isSetData_page_header()) {
            DataPageHeader data = header.getData_page_header();
            encoded = pages.unpack(stored);
            repetitions = levels(repetition, data.getRepetition_level_encoding());
            definitions = levels(definition, data.getDefinition_level_encoding());
            encoding = data.getEncoding();
            leftInPage = data.getNum_values();
        } else if (header.getType() == PageType.DATA_PAGE_V2 && header.isSetData_page_header_v2()) {
            DataPageHeaderV2 data = header.getData_page_header_v2();
            repetitions = RunLengths.upTo(repetition, stored.slice(data.getRepetition_levels_byte_length()));
            definitions = RunLengths.upTo(definition, stored.slice(data.getDefinition_levels_byte_length()));
            encoded = data.isIs_compressed() ? pages.unpack(stored) : stored;
            encoding = data.getEncoding();
            leftInPage = data.getNum_values();
        } else if (header.getType() == PageType.DICTIONARY_PAGE && header.isSetDictionary_page_header()) {
            encodings.readDictionary(
                    pages.unpack(stored), header.getDictionary_page_header().getNum_values());
        } else if (header.getType() != PageType.INDEX_PAGE) {
            throw BadParquet.damaged("a page's header does not fit its type");
        }
    }

    /** In the first version of a page, levels come before the values, unless they can only be 0. */
    private RunLengths levels(int highest, Encoding levelEncoding) {
        if (highest > 0 && levelEncoding != Encoding.RLE) {
            throw BadParquet.unsupported("the encoding " + levelEncoding + " for levels");
        }
        return RunLengths.upTo(highest, encoded.slice(highest == 0 ? 0 : encoded.readInt()));
    }
}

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

/** Decodes one column of a row group, some rows ahead of those that are taken. For one thread at a time. */
public final class ColumnCursor {
    private final ColumnEntries ready;

    /** It stops decoding ahead once it holds so many bytes. */
    private final int mostBytes;

    private int readyLists;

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

    public ColumnCursor(Column column, SeekableFile file, Codecs codecs, Allowance allowance, int mostBytes) {
        this.mostBytes = mostBytes;
        ready = new ColumnEntries(allowance);
        pages = new Pages(file, codecs, allowance);
        definition = column.definition();
        repetition = column.repetition();
        encodings = new Encodings(column, allowance);
    }

    /** Starts on a row group, once any before it has passed {@link #requireEnd}. */
    public void moveTo(PageRun run) {
        pages.moveTo(run);
        encodings.forgetEarlierValues();
        entriesLeft = run.entries();
    }

    /** Decodes ahead, and returns how many rows are ready: as many as are wanted, or at least one where they are large. */
    public int prepare(int rows) {
        while (readyRows() < rows && ready.bytes() < mostBytes) {
            if (repetition > 0) {
                addList();
            } else {
                enterEntry();
                addEntry(0);
                addValues(rows - ready.size());
            }
        }
        return Math.min(rows, readyRows());
    }

    public int readyRows() {
        return repetition > 0 ? readyLists : ready.size();
    }

    /** Moves some ready rows to the end of other entries. */
    public void take(int rows, ColumnEntries target) {
        ready.moveTo(target, repetition > 0 ? ready.entriesOf(rows) : rows);
        readyLists -= repetition > 0 ? rows : 0;
    }

    /** Adds as many further rows as are known to have a value in this page. Most columns have no nulls. */
    private void addValues(int most) {
        long withValue = definition == 0 ? most : definitions.repeatsOf(definition);
        int count = (int) Math.min(Math.min(most, withValue), Math.min(leftInPage, entriesLeft));
        if (count > 0 && values != null) {
            int before = ready.size();
            values.addRows(count, mostBytes, ready);
            int added = ready.size() - before;
            definitions.skip(definition == 0 ? 0 : added);
            leftInPage -= added;
            entriesLeft -= added;
        }
    }

    private void addList() {
        if (nextRepetition < 0 && readRepetition() != 0) {
            throw BadParquet.damaged("a list goes on before it has started");
        }
        int level = 0;
        do {
            addEntry(level);
            level = entriesLeft > 0 ? readRepetition() : -1;
        } while (level > 0);
        nextRepetition = level;
        readyLists++;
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

    private void addEntry(int level) {
        boolean hasValue = definition == 0 || level(definitions, definition) == definition;
        if (hasValue) {
            if (values == null) {
                values = encodings.of(encoding, encoded);
            }
            values.addNext(ready.texts());
        }
        ready.end(level, hasValue);
        requireWithinLimit(ready.bytes() - mostBytes);
    }

    /** Takes bytes that only one row can account for. */
    public static void requireWithinLimit(long rowBytes) {
        if (rowBytes > Limits.LINE_BYTES) {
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

package dev.keyheat.ingest.internal.parquet.pages;

import java.util.function.LongSupplier;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Decodes the values of one column's pages, in each of Parquet's encodings. For one thread. */
final class Encodings {
    /** A page's values that are not null, in turn. */
    @FunctionalInterface
    interface Values {
        void addNext(TextBuffer out);

        /** Adds a row for each of the next values, up to a number of them or until the texts have about some size. */
        default void addRows(int most, int mostBytes, ColumnEntries out) {
            for (int row = 0; row < most && out.texts().size() < mostBytes; row++) {
                addNext(out.texts());
                out.end(0, true);
            }
        }
    }

    private static final int INT96_BYTES = 12;

    private final Type type;
    private final int width;
    private final boolean keepsNumbers;
    private final LogicalTypes.OfNumbers numberText;
    private final LogicalTypes.OfBytes bytesText;
    private final Allowance allowance;

    private final Dictionary dictionary;

    private final TextBuffer lastValue;
    private byte[] joined = new byte[0];

    Encodings(Column column, Allowance allowance) {
        SchemaElement element = column.element();
        keepsNumbers = column.kept() != null;
        this.allowance = allowance;
        type = element.getType();
        width = switch (type) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> INT96_BYTES;
            case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
        };
        if (type == Type.FIXED_LEN_BYTE_ARRAY && width <= 0) {
            throw BadParquet.damaged("a column's values have no length");
        }
        numberText = keepsNumbers ? (stored, out) -> out.addWord(stored) : LogicalTypes.ofNumbers(element);
        bytesText = LogicalTypes.ofBytes(element);
        dictionary = new Dictionary(allowance);
        lastValue = new TextBuffer(allowance);
    }

    /** No row group refers to another's values. */
    void forgetEarlierValues() {
        dictionary.clear();
        lastValue.keep(0);
    }

    void readDictionary(PageBytes page, int size) {
        if (size < 0 || size > (long) Byte.SIZE * page.remaining()) {
            throw BadParquet.damaged("a dictionary is larger than its page");
        }
        dictionary.read(plain(page), size);
    }

    Values of(Encoding encoding, PageBytes page) {
        if (encoding == Encoding.PLAIN) {
            return plain(page);
        } else if (encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY) {
            return dictionary.new Lookups(new RunLengths(page, page.readByte()));
        } else if (encoding == Encoding.RLE && type == Type.BOOLEAN) {
            return numbers(new RunLengths(page.slice(page.readInt()), 1)::next);
        } else if (encoding == Encoding.DELTA_BINARY_PACKED && (type == Type.INT32 || type == Type.INT64)) {
            Deltas deltas = new Deltas(page);
            return numbers(type == Type.INT64 ? deltas::next : () -> (int) deltas.next());
        } else if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && type == Type.BYTE_ARRAY) {
            Deltas lengths = Deltas.passing(page);
            return out -> addBytes(page, (int) lengths.next(), out);
        } else if (encoding == Encoding.DELTA_BYTE_ARRAY
                && (type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY)) {
            return sharingPrefixes(page);
        } else if (encoding == Encoding.BYTE_STREAM_SPLIT && width > 0) {
            return plain(joinStreams(page));
        }
        throw BadParquet.unsupported("the encoding " + encoding + " for " + type);
    }

    private Values plain(PageBytes page) {
        return switch (type) {
            case BOOLEAN -> numbers(new Bits(page)::next);
            case INT32, FLOAT -> out -> numberText.add(page.readInt(), out);
            case INT64, DOUBLE -> keepsNumbers ? new Words(page) : out -> numberText.add(page.readLong(), out);
            case BYTE_ARRAY -> out -> addBytes(page, page.readInt(), out);
            case INT96, FIXED_LEN_BYTE_ARRAY -> out -> addBytes(page, width, out);
        };
    }

    private Values numbers(LongSupplier stored) {
        return out -> numberText.add(stored.getAsLong(), out);
    }

    private void addBytes(PageBytes page, int length, TextBuffer out) {
        bytesText.add(page.buffer(), page.take(length), length, out);
    }

    /** Each value is a prefix of the one before, and then bytes of its own. */
    private Values sharingPrefixes(PageBytes page) {
        Deltas prefixes = Deltas.passing(page);
        Deltas suffixes = Deltas.passing(page);
        return out -> {
            int prefix = (int) prefixes.next();
            int suffix = (int) suffixes.next();
            if (prefix < 0 || prefix > lastValue.size() || (width > 0 && prefix + suffix != width)) {
                throw BadParquet.damaged("a value does not fit the one before it");
            }
            lastValue.keep(prefix);
            lastValue.add(page.buffer(), page.take(suffix), suffix);
            bytesText.add(lastValue.bytes(), 0, lastValue.size(), out);
        };
    }

    /** The page holds the first byte of every value, then the second of every value, and so on. */
    private PageBytes joinStreams(PageBytes page) {
        int count = page.remaining() / width;
        int start = page.take((long) count * width);
        joined = allowance.withRoom(joined, (long) count * width);
        for (int value = 0; value < count; value++) {
            for (int stream = 0; stream < width; stream++) {
                joined[value * width + stream] = page.buffer()[start + stream * count + value];
            }
        }
        return new PageBytes(joined, 0, count * width);
    }

    /** Plain numbers of eight bytes that stay as they are. */
    private record Words(PageBytes page) implements Values {
        @Override
        public void addNext(TextBuffer out) {
            out.addWord(page.readLong());
        }

        @Override
        public void addRows(int most, int mostBytes, ColumnEntries out) {
            int count = Math.min(most, page.remaining() / Long.BYTES);
            out.addWords(page.buffer(), page.take((long) count * Long.BYTES), count);
        }
    }

    /** Plain booleans: eight to a byte, lowest first. */
    private static final class Bits {
        private final PageBytes page;
        private int current;
        private int taken;

        Bits(PageBytes page) {
            this.page = page;
        }

        long next() {
            current = taken++ % Byte.SIZE == 0 ? page.readByte() : current >>> 1;
            return current & 1;
        }
    }
}

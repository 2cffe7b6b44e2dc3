package dev.keyheat.ingest.internal.parquet.pages;

import dev.keyheat.access.internal.ByteWords;

/** The values that a column's pages in one row group refer to by number. Each is spelt once. For one thread. */
final class Dictionary {

    private final Allowance allowance;
    private final TextBuffer texts;

    /** A value's text lies between neighbouring bounds. */
    private int[] bounds = {0};

    private int size;
    private int longest;
    private int[] wanted = new int[0];

    Dictionary(Allowance allowance) {
        this.allowance = allowance;
        texts = new TextBuffer(allowance);
    }

    void clear() {
        size = 0;
    }

    void read(Encodings.Values values, int count) {
        if (count >= bounds.length) {
            allowance.take(Integer.BYTES * (count + 1L - bounds.length));
            bounds = new int[count + 1];
        }
        texts.keep(0);
        longest = 0;
        for (size = 0; size < count; size++) {
            values.addNext(texts);
            bounds[size + 1] = texts.size();
            longest = Math.max(longest, bounds[size + 1] - bounds[size]);
        }
    }

    /** A page's values, from their numbers. */
    final class Lookups implements Encodings.Values {

        private final RunLengths numbers;

        Lookups(RunLengths numbers) {
            this.numbers = numbers;
        }

        @Override
        public void addNext(TextBuffer out) {
            int entry = numbers.next();
            if (!has(entry)) {
                throw notInDictionary();
            }
            add(entry, out);
        }

        @Override
        public void addRows(int most, int mostBytes, ColumnEntries out) {
            int count = Math.min(most, Math.max(0, mostBytes - out.texts().size()) / Math.max(1, longest));
            if (wanted.length < count) {
                wanted = new int[count];
            }
            numbers.next(wanted, count);
            // The rows before a damaged one are added first, so that the failure names the right row.
            int known = countKnown(count);
            if (longest <= Long.BYTES) {
                addShort(known, out);
            } else {
                addLong(known, out);
            }
            if (known < count) {
                throw notInDictionary();
            }
        }

        private int countKnown(int count) {
            int known = 0;
            while (known < count && has(wanted[known])) {
                known++;
            }
            return known;
        }

        private void addLong(int count, ColumnEntries out) {
            for (int row = 0; row < count; row++) {
                add(wanted[row], out.texts());
                out.end(0, true);
            }
        }

        private void add(int entry, TextBuffer out) {
            out.add(texts.bytes(), bounds[entry], bounds[entry + 1] - bounds[entry]);
        }

        /** Numbers and operations fit in a word. The numbers of the entries give way to the ends of their texts. */
        private void addShort(int count, ColumnEntries out) {
            int at = out.texts().skip(count * longest);
            byte[] target = out.texts().bytes();
            byte[] source = texts.bytes();
            for (int row = 0; row < count; row++) {
                int entry = wanted[row];
                ByteWords.putLong(target, at, ByteWords.getLong(source, bounds[entry]));
                at += bounds[entry + 1] - bounds[entry];
                wanted[row] = at;
            }
            out.texts().keep(at);
            out.endRows(wanted, count);
        }

        private boolean has(int entry) {
            return entry >= 0 && entry < size;
        }

        private static BadParquet notInDictionary() {
            return BadParquet.damaged("a value is not in its dictionary");
        }
    }
}

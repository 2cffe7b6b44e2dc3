package dev.keyheat.ingest.internal.parquet.pages;

/** The values that a column's pages in one row group refer to by number. Each is spelt once. For one thread. */
final class Dictionary {

    private final Allowance allowance;
    private final TextBuffer texts;

    /** A value's text lies between neighbouring bounds. */
    private int[] bounds = {0};

    private int size;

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
        for (size = 0; size < count; size++) {
            values.addNext(texts);
            bounds[size + 1] = texts.size();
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
            if (entry < 0 || entry >= size) {
                throw BadParquet.damaged("a value is not in its dictionary");
            }
            out.add(texts.bytes(), bounds[entry], bounds[entry + 1] - bounds[entry]);
        }
    }
}

package dev.keyheat.ingest.internal.parquet.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DictionaryTest {
    /** A failure names the row after those that are ready. */
    @ParameterizedTest
    @ValueSource(strings = {"read", "a value longer than a word"})
    void theRowsBeforeANumberThatItLacksAreKept(String value) {
        Allowance allowance = new Allowance();
        Dictionary dictionary = new Dictionary(allowance);
        dictionary.read(out -> out.add(value), 2);
        // One bit-packed group of eight numbers, a byte each.
        byte[] page = Arrays.copyOf(new byte[] {3, 0, 1, 1, 0, 1, 2, 0, 0}, 9 + Allowance.PADDING);
        Dictionary.Lookups values = dictionary.new Lookups(new RunLengths(new PageBytes(page, 0, 9), Byte.SIZE));
        ColumnEntries entries = new ColumnEntries(allowance);

        assertThatThrownBy(() -> values.addRows(8, 1_000, entries)).isInstanceOf(BadParquet.class);
        assertThat(entries.size()).isEqualTo(5);
        assertThat(entries.texts().size()).isEqualTo(5 * value.length());
    }
}

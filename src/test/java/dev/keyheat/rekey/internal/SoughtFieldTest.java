package dev.keyheat.rekey.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.RowKey;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SoughtFieldTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "row_key_regex=^[^#]+#a\\.b@c\\.org#.*; a.b@c.org",
                "mac: 'AA:0B:CC'; AA:0B:CC",
                "ip == 10.0.0.7; 10.0.0.7",
                "row_key_regex=.*#(cpu|mem)$;",
                "row_key_regex=.*#dev.*#cpu;",
                "device=d7 AND kind=k;",
                "device!=d7;",
                "device>=d7;",
                "row_key_regex=.*;"
            })
    void onlyAFilterForOneWholeValueHasOne(String filter, String value) {
        assertThat(SoughtField.valueIn(filter))
                .isEqualTo(Optional.ofNullable(value).map(RowKey::of));
    }

    @Test
    void aHugeFilterHasNone() {
        assertThat(SoughtField.valueIn("key=" + ".*".repeat(200_000) + "x".repeat(200_000)))
                .isEmpty();
    }
}

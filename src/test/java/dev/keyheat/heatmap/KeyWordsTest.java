package dev.keyheat.heatmap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.heatmap.internal.FieldTree;
import dev.keyheat.heatmap.internal.KeyWords;
import dev.keyheat.heatmap.internal.KeyWords.FieldValues;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.KeyScope;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class KeyWordsTest {
    /** A salt byte, a big-endian time in milliseconds, and a device. */
    private static final AccessIndex BINARY = TestLog.index(sink -> {
        for (int i = 0; i < 4_000; i++) {
            byte[] key = ByteBuffer.allocate(16)
                    .put((byte) (i % 4))
                    .putLong(TestLog.START + 10L * i)
                    .put(RowKey.of("dev-" + (100 + i % 97)).toBytes())
                    .array();
            sink.accept(TestLog.access(10L * i, Operation.WRITE, "").key(RowKey.of(key)));
        }
    });

    @Test
    void aKeysFieldsAreNamedAndDecoded() {
        KeyWords words = words(BINARY, KeyStyle.TEXT);
        assertThat(words.rowType(KeyRange.of(0))).isEqualTo("<salt><timestamp><id>");
        assertThat(words.fields(new KeyRange(0, 2)))
                .containsExactly(
                        new FieldValues("salt", "0", "0"),
                        new FieldValues("timestamp", "2025-01-15 10:00:00", "2025-01-15 10:00:00.040"),
                        new FieldValues("id", "dev-100", "dev-104"));
    }

    @Test
    void redactedFieldsKeepOnlyTheirLengths() {
        assertThat(words(BINARY, KeyStyle.REDACTED).fields(KeyRange.of(0)))
                .extracting(FieldValues::first)
                .containsExactly("?", "????????", "xxx-999");
    }

    @Test
    void theKeysOfAScopeKeepAllTheirAccesses() {
        KeyScope salt = words(BINARY, KeyStyle.TEXT)
                .nearestScope(new KeyRange(1_100, 1_200))
                .orElseThrow();
        assertThat(salt.describe(KeyStyle.TEXT)).isEqualTo("keys under salt 1");
        assertThat(salt.describe(KeyStyle.HEX)).isEqualTo("keys under 01");
        try (AccessIndex alone = BINARY.within(salt, Progress.NONE)) {
            assertThat(alone.accesses()).isEqualTo(1_000);
            assertThat(alone.key(0)).isEqualTo(BINARY.key(1_000));
            assertThat(alone.withDelimiter(Delimiter.NONE).scope()).contains(salt);
        }
    }

    @Test
    void keysUnderNoOnePrefixAreAScopeThemselvesUnlessTheyAreAll() {
        KeyWords words = words(BINARY, KeyStyle.TEXT);
        KeyRange across = new KeyRange(900, 1_100);
        assertThat(words.nearestScope(across).map(scope -> scope.keysIn(BINARY)))
                .contains(across);
        assertThat(words.nearestScope(BINARY.whole().keys())).isEmpty();
    }

    private static KeyWords words(AccessIndex index, KeyStyle style) {
        return new KeyWords(FieldTree.of(index, Progress.NONE), style, ZoneOffset.UTC);
    }
}

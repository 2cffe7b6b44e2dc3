package dev.keyheat.advice.internal.shapes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.Schemas;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StemsTest {
    @Test
    void theBoundOfAScanHasTheStemOfTheRowsThatItLeadsTo() {
        try (AccessIndex index = TestLog.index(sink -> {
            for (int i = 0; i < 4_000; i++) {
                String bound = "bucket" + i % 4 + "#" + (TestLog.START + i);
                sink.accept(TestLog.access(i, Operation.WRITE, bound + "#" + i % 97));
                if (i % 41 == 0) {
                    sink.accept(TestLog.access(i, Operation.SCAN, bound));
                }
            }
        })) {
            KeyRange bucket = index.keysWithPrefix(RowKey.of("bucket1#"));
            assertThat(IntStream.range(bucket.from(), bucket.to())
                            .mapToObj(rank -> Stems.of(rank, index, Schemas.of(index))))
                    .containsOnly(Optional.of(bucket));
        }
    }
}

package dev.keyheat.ui.heatmap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FinderTest {
    private final AccessIndex index =
            TestLog.index(sink -> List.of("\\x02\\x8F\\x14\\xE4_", "\\x02\\x91\\x00\\x07", "abc", "user#9100")
                    .forEach(key -> sink.accept(TestLog.access(0, Operation.READ, key))));

    private Optional<KeyRange> find(String typed) {
        return Finder.find(index, typed, KeyStyle.TEXT, 0, Progress.NONE);
    }

    @Test
    void aBinaryIdIsFoundByTheHexThatTheMapShows() {
        assertThat(find("8f14e45f")).contains(KeyRange.of(0));
    }

    @Test
    void digitsAreTextFirstAndNeverTheHexOfText() {
        assertThat(find("9100")).contains(KeyRange.of(3));
        assertThat(find("616263")).isEmpty();
    }
}

package dev.keyheat.ui.open;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.ui.WindowTest;
import dev.keyheat.ui.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecentFilesTest extends WindowTest {
    @Test
    void aLogGoesFirstOnceAndWhatAnotherCopyOpenedStays() throws IOException {
        Path log = Files.writeString(
                folder.resolve("log.csv"), "timestamp,row_key\n2025-01-15T10:00:00Z,a\n2025-01-15T10:00:01Z,b\n");
        Path stored = folder.resolve("settings/settings.json");
        Settings.load(stored).put("recent", List.of(List.of("other.csv"), List.of(log.toString())));
        open(log);
        assertThat(Settings.load(stored).get("recent", String[][].class, new String[0][]))
                .isDeepEqualTo(new String[][] {{log.toString()}, {"other.csv"}});
    }
}

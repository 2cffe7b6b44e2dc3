package dev.keyheat.ui.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.ui.kit.Theme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    private final List<String> told = new ArrayList<>();

    @TempDir
    Path folder;

    @Test
    void versionOneOpensWholeAndKeepsWhatItDoesNotKnow() throws IOException {
        Settings settings = load(
                "{\"version\": 1, \"theme\": \"DARK\", \"width\": 1300.0, \"recent\": [[\"a.csv\"]], \"later\": [1]}");
        assertThat(settings.get("theme", Theme.class, Theme.LIGHT)).isEqualTo(Theme.DARK);
        assertThat(settings.get("recent", String[][].class, new String[0][])).isDeepEqualTo(new String[][] {{"a.csv"}});
        settings.put("width", 1000.0);

        Settings again = Settings.load(file());
        assertThat(again.get("width", Double.class, 0.0)).isEqualTo(1000);
        assertThat(again.get("later", int[].class, new int[0])).containsExactly(1);
        assertThat(again.get("later", Theme.class, Theme.LIGHT)).isEqualTo(Theme.LIGHT);
        assertThat(told).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"version\": 1, \"the", "[]", "{}", "\0\0\0\0"})
    void aDamagedFileIsSetAsideWhole(String content) throws IOException {
        load(content).put("theme", Theme.DARK);
        assertThat(folder.resolve("settings.json.damaged")).content().isEqualTo(content);
        assertThat(told).singleElement().asString().contains("was damaged");
        assertThat(Settings.load(file()).get("theme", Theme.class, Theme.LIGHT)).isEqualTo(Theme.DARK);
    }

    @Test
    void aNewerReleasesFileIsLeftAlone() throws IOException {
        load("{\"version\": 2}").put("theme", Theme.DARK);
        assertThat(file()).hasContent("{\"version\": 2}");
        assertThat(told).singleElement().asString().contains("newer Keyheat");
    }

    @Test
    void twoRunningCopiesKeepEachOthersValues() {
        Settings first = Settings.load(file());
        Settings second = Settings.load(file());
        first.put("theme", Theme.DARK);
        second.put("width", 1000);
        assertThat(Settings.load(file()).get("theme").asText()).isEqualTo("DARK");
        first.put("height", 700);
        assertThat(Settings.load(file()).get("width").asInt()).isEqualTo(1000);
    }

    @Test
    void noUpdateIsLostAmongCopiesThatSaveAtOnce() {
        List<Settings> copies =
                Stream.generate(() -> Settings.load(file())).limit(4).toList();
        copies.parallelStream().forEach(copy -> {
            for (int turn = 0; turn < 10; turn++) {
                copy.update("count", Integer.class, 0, count -> count + 1);
            }
        });
        assertThat(Settings.load(file()).get("count").asInt()).isEqualTo(40);
    }

    @Test
    void whatANewerReleaseSavesMeanwhileIsLeftAloneAndChangesHoldForThisRun() throws IOException {
        Settings settings = load("{\"version\": 1, \"count\": 1}");
        Files.writeString(file(), "{\"version\": 2}");
        settings.update("count", Integer.class, 0, count -> count + 1);
        assertThat(settings.get("count").asInt()).isEqualTo(2);
        assertThat(file()).hasContent("{\"version\": 2}");
        assertThat(told).singleElement().asString().contains("newer Keyheat");
    }

    @Test
    void eachSystemHasItsUsualFolder() {
        Path home = Path.of("home");
        assertThat(SettingsFolder.of("Linux", Map.of(), home)).isEqualTo(Path.of("home/.config/keyheat"));
        assertThat(SettingsFolder.of("Linux", Map.of("XDG_CONFIG_HOME", "x"), home))
                .isEqualTo(Path.of("x/keyheat"));
        assertThat(SettingsFolder.of("Windows 11", Map.of("APPDATA", "a"), home))
                .isEqualTo(Path.of("a/Keyheat"));
        assertThat(SettingsFolder.of("Mac OS X", Map.of(), home))
                .isEqualTo(Path.of("home/Library/Application Support/Keyheat"));
    }

    private Path file() {
        return folder.resolve("settings.json");
    }

    private Settings load(String content) throws IOException {
        Settings settings = Settings.load(Files.writeString(file(), content));
        settings.onTrouble(told::add);
        return settings;
    }
}

package dev.keyheat.ui.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.index.LogFilter;
import dev.keyheat.ingest.LogFiles;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ui.ModelTest;
import dev.keyheat.ui.kit.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportModelTest extends ModelTest {
    private final Job job = new Job(failures::add);
    private ImportModel model;

    @BeforeEach
    void previewAnUnclearFile(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("ships.csv"), "port,ship,time\nOslo,7,2025-02-01 10:00\nSuez,9,2025-02-01 11:00\n");
        ImportedLog log = new ImportedLog(LogFiles.of(List.of(file), ReadOptions.DEFAULTS), LogFilter.ALL, "");
        model = read(() -> new ImportModel(log, "", job));
    }

    @Test
    void itIsReadyOnceTheFileIsClear() {
        assertThat(after(() -> {}).isReady()).isFalse();
        assertThat(after(() -> model.set(ReadOption.KEY_COLUMN, "ship")).isReady())
                .isTrue();
        assertThat(after(() -> model.set(ReadOption.KEY_COLUMN, "")).isReady()).isFalse();
    }

    @Test
    void aMistakeKeepsTheLastPreviewAndTheLastSoundChoices() {
        ImportModel.State sound = after(() -> model.set(ReadOption.KEY_COLUMN, "ship"));
        ImportModel.State wrong = after(() -> model.set(ReadOption.ZONE, "Asia/Toky"));

        assertThat(wrong.isReady()).isFalse();
        assertThat(wrong.trouble()).contains("Asia/Toky");
        assertThat(wrong.preview()).isEqualTo(sound.preview());
        assertThat(model.chosen().files().options().values()).containsOnlyKeys(ReadOption.KEY_COLUMN);
    }

    private ImportModel.State after(Runnable change) {
        act(change);
        await("the preview", () -> !job.running().get());
        return read(() -> model.state().getValue());
    }
}

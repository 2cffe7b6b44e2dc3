package dev.keyheat.index.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.access.KeyheatException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SpillFileTest {
    @TempDir
    Path folder;

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Only Linux has a device that is always full")
    void aFullDiskSaysSoAndOffersLessOfTheLog() throws IOException {
        try (SpillFile file = new SpillFile(FileChannel.open(Path.of("/dev/full"), StandardOpenOption.WRITE), folder)) {
            assertThatThrownBy(() -> file.write(0, new byte[10], 10))
                    .isInstanceOf(KeyheatException.class)
                    .hasMessageContainingAll(folder.toString(), "--from", "--prefix", "--sample");
        }
    }

    @Test
    void onlyOldSpillFilesAreSweptAway() throws IOException {
        for (String name : List.of("keyheat-1.spill", "keyheat-notes.spill")) {
            Files.setLastModifiedTime(Files.createFile(folder.resolve(name)), FileTime.fromMillis(1_000));
        }
        Files.createFile(folder.resolve("keyheat-2.spill"));
        SpillFile.removeLeftOvers(folder);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("keyheat-notes.spill", "keyheat-2.spill");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A mapped file cannot be emptied there")
    void anIdleFileIsEmptiedWhileItsMappingIsStillHeld() throws IOException {
        Path path = Files.write(folder.resolve("spill"), new byte[10_000]);
        SpillFile file =
                new SpillFile(FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE), folder);
        ByteBuffer mapping = file.map(0, 10_000);
        Queue<Runnable> delayed = new ArrayDeque<>();

        file.discardWhenIdle(delayed::add);
        file.beforeMappedRead();
        delayed.remove().run();
        assertThat(path).hasSize(mapping.capacity());

        delayed.remove().run();
        assertThat(path).isEmptyFile();
        assertThat(delayed).isEmpty();
        assertThatThrownBy(file::beforeMappedRead).isInstanceOf(CancellationException.class);
    }
}

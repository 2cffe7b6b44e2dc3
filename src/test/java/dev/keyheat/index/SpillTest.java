package dev.keyheat.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SpillTest {
    private static final List<Logged> LOG = Logged.random(5, Logged.Shape.ENTITY_AND_TIME, 20_000);
    private static final long SMALL_HEAP = 500_000;

    @TempDir
    Path folder;

    @Test
    void aClosedIndexLeavesNothingAndCanStillBeRead() {
        Budget budget = new Budget(SMALL_HEAP, 2, folder);
        AccessIndex first = index(budget, Progress.NONE);
        AccessIndex second = index(budget, Progress.NONE);
        List<Logged> records = Logged.in(first);
        first.close();
        second.close();
        assertThat(folder).isEmptyDirectory();
        assertThat(budget.taken()).isZero();
        assertThat(Logged.in(second)).hasSameSizeAs(LOG).isEqualTo(records);
    }

    @Test
    void aCancelledReadLeavesNothingWheneverItStops() {
        Budget budget = new Budget(SMALL_HEAP, 2, folder);
        AtomicInteger checks = new AtomicInteger();
        index(budget, () -> checks.incrementAndGet() < 0).close();
        for (int allowed : new int[] {0, checks.get() / 2, checks.get() - 1}) {
            AtomicInteger left = new AtomicInteger(allowed);
            assertThatThrownBy(() -> index(budget, () -> left.getAndDecrement() <= 0))
                    .isInstanceOf(CancellationException.class);
            assertThat(folder).isEmptyDirectory();
            assertThat(budget.taken()).isZero();
        }
    }

    @Test
    void theFolderIsNeededOnlyBeyondMemory() {
        Path missing = folder.resolve("missing");
        assertThat(index(new Budget(1L << 30, 2, missing), Progress.NONE).records())
                .isEqualTo(LOG.size());
        assertThatThrownBy(() -> index(new Budget(SMALL_HEAP, 2, missing), Progress.NONE))
                .isInstanceOf(KeyheatException.class)
                .hasMessageContainingAll(missing.toString(), "no such file or folder", "TMPDIR");
    }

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

    private static AccessIndex index(Budget budget, Progress progress) {
        try (Log log = Log.read(Logged.source(LOG, 2), LogFilter.ALL, progress, budget)) {
            return log.busiest(progress);
        }
    }
}

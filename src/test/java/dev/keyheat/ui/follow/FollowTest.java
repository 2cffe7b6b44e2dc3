package dev.keyheat.ui.follow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.ui.WindowTest;
import dev.keyheat.ui.state.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class FollowTest extends WindowTest {
    private static List<String> keysOf(Optional<Place> place) {
        Place found = place.orElseThrow();
        KeyRange keys = found.region().keys();
        return IntStream.range(keys.from(), keys.to())
                .mapToObj(rank -> found.index().key(rank).toString())
                .toList();
    }

    @Test
    void aGrowingFileIsFollowedAcrossRotationInTheSamePlace() throws IOException {
        Path file = Files.writeString(
                folder.resolve("live.csv"), "ts,key,op\n1736946000,k,get\n1736946001,m,get\n1736946002,n,get\n");
        AccessIndex index = open(file);
        interact(() -> {
            workspace.navigation().zoomTo(new Region(new KeyRange(1, 3), index.time()));
            workspace.navigation().select(new Region(KeyRange.of(2), index.time()));
        });
        push(KeyCode.SHORTCUT, KeyCode.L);
        Files.writeString(file, "1736946003,a,put\n", StandardOpenOption.APPEND);
        awaitText("#totals", "4 accesses");

        Files.move(file, folder.resolve("live.csv.1"));
        Files.writeString(file, "1736946004,b,put\n1736946005,z,put\n");
        awaitText("#totals", "6 accesses");
        assertThat(keysOf(read(() -> workspace.navigation().viewport().getValue())))
                .containsExactly("m", "n");
        assertThat(keysOf(read(() -> workspace.navigation().selection().getValue())))
                .containsExactly("n");

        assertThat(read(() -> textOf("#following"))).contains("Following");
        open(folder.resolve("live.csv.1"));
        assertThat(read(() -> textOf("#following"))).isEmpty();
    }
}

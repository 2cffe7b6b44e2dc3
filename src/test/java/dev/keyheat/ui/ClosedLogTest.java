package dev.keyheat.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import dev.keyheat.export.Comparison;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.simulate.Scenarios;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;

/** Whatever has shown a log lets go of it, so that the memory of a long session does not grow. */
class ClosedLogTest extends TourTest {
    /** Cancelled work and the next frame may each hold a log for a moment longer. */
    private static final int MOST_COLLECTIONS = 20;

    /** Every index that the window has shown: logs, partial logs, and logs under other keys. */
    private final List<WeakReference<AccessIndex>> shown = new ArrayList<>();

    @BeforeEach
    void noteEveryIndex() {
        act(() -> {
            workspace.log().subscribe(log -> log.ifPresent(open -> note(open.index())));
            workspace.partial().subscribe(partial -> partial.ifPresent(this::note));
            workspace
                    .display()
                    .comparison()
                    .subscribe(comparison -> comparison
                            .map(Comparison::designs)
                            .orElse(List.of())
                            .forEach(design -> note(design.grid().index())));
        });
    }

    @Test
    void aLogThatEveryViewHasShownIsCollectedOnceReplacedOrClosed() {
        openAndShowEverywhere();
        open(Scenarios.named("hot-row").withRate(100).withDuration(10_000));
        assertOnlyTheOpenLogIsKept();

        command("Close log");
        assertOnlyTheOpenLogIsKept();
    }

    @Test
    void aLogIsCollectedWhicheverViewItWasClosedIn() {
        for (String view : List.of("Selection pane", "Cluster pane", "Designer pane", "All metrics")) {
            open(Scenarios.named("hot-row").withRate(100).withDuration(10_000));
            command(view);
            await("the advice", () -> isEnabled("Export report…"));
            grid();
            command("Close log");
            assertOnlyTheOpenLogIsKept();
        }
    }

    @Test
    void thePartialPictureOfASlowLoadIsCollected() {
        CompletableFuture<Boolean> seen = new CompletableFuture<>();
        AccessSource slow = (sinks, progress) -> {
            sinks.get().accept(TestLog.access(0, Operation.READ, "key"));
            seen.join();
            return LogInfo.of("slow.csv", "csv");
        };
        act(() -> workspace.open(slow));
        await("the partial picture", () -> textOf("#preview").contains("Partial picture"));
        paint();
        seen.complete(true);
        grid();

        assertOnlyTheOpenLogIsKept();
    }

    private void openAndShowEverywhere() {
        open(Scenarios.named("fleet-timestamp-first").withEntities(100).withDuration(30_000));
        showInEveryView();
        command("Show the table");
        await(
                "the table",
                () -> !lookup("#stored-table").queryTableView().getItems().isEmpty());
        act(shell.pages()::close);
    }

    private void note(AccessIndex index) {
        shown.add(new WeakReference<>(index));
    }

    private void assertOnlyTheOpenLogIsKept() {
        // TestFX records every event, and so its target. Registering the stage again drops that record.
        act(() -> FxToolkit.toolkitContext().setRegisteredStage(shell.stage()));
        for (int round = 0; round < MOST_COLLECTIONS && closedButKept() > 0; round++) {
            paint();
            System.gc();
        }
        assertThat(closedButKept()).as("closed logs that are still held").isZero();
    }

    private long closedButKept() {
        return read(() -> shown.stream()
                .filter(index -> !index.refersTo(null)
                        && !index.refersTo(workspace.index().orElse(null)))
                .count());
    }
}

package dev.keyheat.ui.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.ui.ModelTest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class JobTest extends ModelTest {
    private final Job job = new Job(failures::add);
    private final List<Object> answers = new ArrayList<>();
    private final CompletableFuture<Boolean> release = new CompletableFuture<>();

    @Test
    void aResultThatComesAfterACancelIsClosedAndNotDelivered() {
        List<String> closed = new ArrayList<>();
        AutoCloseable result = () -> closed.add("result");
        act(() -> {
            job.start(progress -> release.thenApply(go -> result).join(), answers::add);
            job.cancel();
        });
        assertThat(job.running().get()).isFalse();
        release.complete(true);

        await("the close", () -> !closed.isEmpty());
        assertThat(answers).isEmpty();
    }

    @Test
    void ofRequestsThatWaitOnlyTheLastRuns() {
        act(() -> {
            job.startNext(progress -> release.thenApply(go -> "first").join(), answers::add);
            job.startNext(progress -> "second", answers::add);
            job.startNext(progress -> "third", answers::add);
        });
        release.complete(true);

        await("the end", () -> !job.running().get());
        assertThat(answers).containsExactly("first", "third");
    }

    @Test
    void progressShowsAndAFailureIsReported() {
        act(() -> job.start(
                progress -> {
                    progress.report("Sorting", 1, 4);
                    release.join();
                    throw new KeyheatException("No room.");
                },
                answers::add));
        await("the phase", () -> job.status().get().phase().equals("Sorting"));
        assertThat(job.status().get().part()).isEqualTo(0.25);
        release.complete(true);

        await("the end", () -> !job.running().get());
        assertThat(failures.remove()).hasMessage("No room.");
        assertThat(answers).isEmpty();
    }
}

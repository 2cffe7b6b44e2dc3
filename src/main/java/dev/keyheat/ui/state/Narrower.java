package dev.keyheat.ui.state;

import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeyScope;
import dev.keyheat.view.internal.Narrowing;
import java.util.Optional;
import java.util.function.Consumer;

/** Narrows the open table to some keys or accesses in the background, and widens it again. */
final class Narrower {
    /** If it comes too late, only what was made for it is closed: the table is still on screen. */
    private record Narrowed(OpenLog log, Narrowing before) implements AutoCloseable {
        @Override
        public void close() {
            log.closeNarrowing(before);
        }
    }

    private final Workspace workspace;

    Narrower(Workspace workspace) {
        this.workspace = workspace;
    }

    void widen(Consumer<Throwable> onFailure) {
        Narrowing now = workspace.narrowing();
        now.scope().ifPresent(scope -> narrow(now.withScope(Optional.empty()), () -> select(scope), onFailure));
    }

    void narrow(Narrowing wanted, Runnable onDone, Consumer<Throwable> onFailure) {
        workspace
                .log()
                .getValue()
                .ifPresent(open -> workspace
                        .loading()
                        .start(
                                progress -> new Narrowed(open.narrowed(wanted, progress), open.narrowing()),
                                next -> {
                                    workspace.publish(
                                            Optional.of(next.log),
                                            wanted.scope()
                                                    .equals(open.narrowing().scope()));
                                    open.closeNarrowing(wanted);
                                    onDone.run();
                                },
                                onFailure));
    }

    private void select(KeyScope scope) {
        AccessIndex table = workspace.index().orElseThrow().frame();
        workspace
                .navigation()
                .select(new Region(scope.keysIn(table), table.bulk().time()));
    }
}

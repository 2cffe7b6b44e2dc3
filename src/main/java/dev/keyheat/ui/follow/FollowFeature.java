package dev.keyheat.ui.follow;

import dev.keyheat.ui.importing.ImportedLog;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.shell.Command;
import dev.keyheat.ui.shell.Commands;
import dev.keyheat.ui.shell.Feature;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.shell.Slot;
import dev.keyheat.ui.state.OpenLog;
import dev.keyheat.ui.state.Workspace;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Button;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Offers to follow the open file, and shows in the status bar that it is being followed. */
public final class FollowFeature implements Feature {
    private final BooleanProperty following = new SimpleBooleanProperty();
    private @Nullable Shell shell;

    /** The latest, which may have stopped. */
    private Optional<Follower> follower = Optional.empty();

    @Override
    public void install(Shell shell) {
        this.shell = shell;
        Workspace workspace = shell.workspace();
        Command follow = Command.toggle("Follow the file as it grows", following)
                .shortcut("Shortcut+L")
                .when(workspace.log().map(log -> followable(workspace).isPresent()));
        shell.commands().add(Commands.Group.READING, follow);
        following.subscribe((before, on) -> {
            if (!on) {
                follower.ifPresent(Follower::stopReading);
            } else if (follower.filter(Follower::isReading).isEmpty()) {
                start(Choices.FIXED);
            }
        });
        workspace.log().subscribe((before, now) -> {
            if (!now.map(OpenLog::source).equals(before.map(OpenLog::source))) {
                stop();
            }
        });
        shell.add(Slot.STATUS_END, () -> {
            Button stop = Controls.button("Following", "New lines are read as they come. Click to stop", follow::run);
            stop.setId("following");
            stop.getStyleClass().add("status-button");
            stop.setGraphic(new FontIcon(Feather.RADIO));
            return Controls.showWhile(stop, following);
        });
    }

    /** Follows the open file, of which only the first few lines have been written. */
    public void followFromItsStart() {
        start(Choices.OPEN);
    }

    /** Shows the rest of a followed file that will grow no more, and then stops following it. */
    public void finish() {
        follower.ifPresent(active -> active.whenCaughtUp(() -> following.set(false)));
    }

    private void start(Choices choices) {
        Shell installed = Objects.requireNonNull(shell);
        follower.ifPresent(Follower::stop);
        follower = followable(installed.workspace())
                .map(log -> new Follower(installed.workspace(), log, choices, failure -> {
                    stop();
                    installed.dialogs().failure(failure);
                }));
        following.set(follower.isPresent());
    }

    private void stop() {
        follower.ifPresent(Follower::stop);
        follower = Optional.empty();
        following.set(false);
    }

    private static Optional<ImportedLog> followable(Workspace workspace) {
        return ImportedLog.openIn(workspace).filter(log -> log.files().canBeFollowed());
    }
}

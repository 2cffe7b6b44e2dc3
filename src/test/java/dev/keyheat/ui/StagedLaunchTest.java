package dev.keyheat.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.ui.shell.Shell;
import java.util.List;
import javafx.event.Event;
import javafx.scene.control.MenuBar;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;

/** A plain launch shows the welcome view before it installs the other features. */
class StagedLaunchTest extends WindowTest {
    @Test
    void aKeyThatComesBeforeTheFirstFrameFindsItsCommand() {
        act(() -> {
            Shell staged = staged();
            assertThat(items(staged)).isEmpty();

            Event.fireEvent(
                    staged.stage().getScene(),
                    new KeyEvent(KeyEvent.KEY_TYPED, "?", "", KeyCode.UNDEFINED, false, false, false, false));

            assertThat(items(staged)).isEqualTo(items(shell));
            assertThat(staged.pages().showing().get())
                    .as("the list of keys is shown")
                    .isTrue();
        });
    }

    @Test
    void aWindowThatIsLeftAloneFinishesItselfAndASmallOneScrolls() {
        Shell staged = read(this::staged);
        Stage stage = staged.stage();
        await("the menus", () -> items(staged).equals(items(shell)));
        assertThat(read(() -> stage.getScene().lookup("#welcome > .scroll-pane")))
                .isNull();

        act(() -> {
            stage.setMinHeight(0);
            stage.setHeight(300);
        });

        await("a scroll pane", () -> stage.getScene().lookup("#welcome > .scroll-pane #new-table") != null);
    }

    @Test
    void nearlyAllTheClassesThatALaunchLoadsAheadStillExist() {
        // The classes of lambdas are missing where an IDE has compiled the code.
        List<String> names = LaunchClasses.names().stream()
                .filter(name -> !name.contains("$$Lambda"))
                .toList();
        List<String> gone = names.stream()
                .filter(name -> Shell.class.getClassLoader().getResource(name.replace('.', '/') + ".class") == null)
                .toList();

        assertThat(gone)
                .as("docs/contributing.md says how to write the list afresh")
                .hasSizeLessThan(names.size() / 20);
    }

    private Shell staged() {
        Stage stage = new Stage();
        Shell staged = new MainWindow(stage, shell.settings(), dialogs, AfterFirstFrame.of(stage)).shell();
        stage.show();
        return staged;
    }

    private static List<String> items(Shell of) {
        return ((MenuBar) of.stage().getScene().lookup(".menu-bar"))
                .getMenus().stream()
                        .flatMap(menu -> menu.getItems().stream())
                        .map(item -> String.valueOf(item.getText()))
                        .toList();
    }
}

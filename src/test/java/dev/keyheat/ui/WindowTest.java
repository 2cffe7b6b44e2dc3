package dev.keyheat.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.AccessSource;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.ui.settings.Settings;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.state.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** A test of the whole window, at 1280 by 720, driven as a user would drive it. */
@UsesJavaFx
public abstract class WindowTest extends FxRobot {
    protected final ScriptedDialogs dialogs = new ScriptedDialogs();

    @TempDir
    protected Path folder;

    protected MainWindow window;
    protected Shell shell;
    protected Workspace workspace;

    @BeforeEach
    protected void startWindow() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        Stage stage = FxToolkit.registerStage(Stage::new);
        interact(() -> {
            window = new MainWindow(stage, Settings.load(folder.resolve("settings/settings.json")), dialogs);
            shell = window.shell();
            workspace = shell.workspace();
            stage.setX(0);
            stage.setY(0);
            stage.setWidth(1280);
            stage.setHeight(720);
            stage.show();
            stage.requestFocus();
        });
    }

    @AfterEach
    protected void stopWindow() {
        release(new KeyCode[0]);
        act(() -> new ArrayList<>(Window.getWindows()).forEach(Window::hide));
        assertThat(dialogs.failures()).isEmpty();
    }

    /** Opens a source, and waits for its heatmap. */
    protected AccessIndex open(AccessSource source) {
        return awaitLog(() -> workspace.open(source));
    }

    protected AccessIndex open(Path file) {
        return awaitLog(() -> window.open(List.of(file)));
    }

    /** Runs the command with that text, as its menu item would, once it is enabled. */
    protected void command(String text) {
        await(text + " to be enabled", () -> isEnabled(text));
        act(() -> {
            MenuItem item = menuItem(text);
            if (item instanceof CheckMenuItem toggle) {
                toggle.setSelected(!toggle.isSelected());
            }
            item.fire();
            // What a scroll pane holds joins the scene only with its skin, which would otherwise wait for the next
            // pulse.
            List.copyOf(Window.getWindows())
                    .forEach(open -> open.getScene().getRoot().applyCss());
        });
    }

    /** Call it on the JavaFX thread. */
    protected boolean isEnabled(String command) {
        return !menuItem(command).isDisable();
    }

    /** Does something on the JavaFX thread. Unlike {@code interact}, it does not pause afterwards. */
    protected void act(Runnable action) {
        WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(action));
    }

    /** The grid on screen, once it has caught up with the viewport and been painted. */
    protected Grid grid() {
        await(
                "the heatmap",
                () -> workspace.map().isCurrent()
                        && workspace.map().heatmap().getValue().isPresent());
        WaitForAsyncUtils.waitForFxEvents();
        return read(() -> workspace.map().heatmap().getValue().orElseThrow().grid());
    }

    /** Waits until a condition, which is checked on the JavaFX thread, holds. */
    protected void await(String what, Callable<Boolean> condition) {
        try {
            WaitForAsyncUtils.waitFor(30, TimeUnit.SECONDS, () -> read(condition));
        } catch (TimeoutException e) {
            throw new AssertionError("Gave up waiting for " + what + ". Failures shown: " + dialogs.failures(), e);
        }
    }

    /** Waits until the node that a query finds, or something in it, shows a text. */
    protected void awaitText(String query, String text) {
        try {
            await(text, () -> textOf(query).contains(text));
        } catch (AssertionError timeout) {
            assertThat(read(() -> textOf(query))).contains(text);
        }
    }

    /** Works something out on the JavaFX thread. */
    protected <T> T read(Callable<T> value) {
        return WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(value));
    }

    /** All visible text in a node, a line for each piece. Call it on the JavaFX thread. */
    protected String textOf(String query) {
        return lookup(query).tryQuery().stream()
                .flatMap(root -> from(root).lookup((Node node) -> node instanceof Text).queryAllAs(Text.class).stream())
                .filter(WindowTest::isShown)
                .map(Text::getText)
                .collect(Collectors.joining("\n"));
    }

    /** Call it on the JavaFX thread. */
    protected MenuItem menuItem(String text) {
        return lookup(".menu-bar").queryAs(MenuBar.class).getMenus().stream()
                .flatMap(menu -> menu.getItems().stream())
                .filter(item -> text.equals(item.getText()))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No menu has " + text));
    }

    private static boolean isShown(Node node) {
        return node == null || (node.isVisible() && isShown(node.getParent()));
    }

    private AccessIndex awaitLog(Runnable opening) {
        Optional<AccessIndex> before = read(workspace::index);
        act(opening);
        await("the log", () -> !workspace.index().equals(before));
        return grid().index();
    }
}

package dev.keyheat.ui.shell;

import dev.keyheat.access.internal.Printable;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Dialogs;
import dev.keyheat.ui.kit.Theme;
import dev.keyheat.ui.settings.Settings;
import dev.keyheat.ui.state.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.binding.BooleanExpression;
import javafx.scene.Node;
import javafx.scene.control.MenuBar;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;

/** The window's frame, and all that a {@link Feature} can ask of it. */
public final class Shell {
    private final Stage stage;
    private final Settings settings;
    private final Dialogs dialogs;
    private final Workspace workspace;
    private final Commands commands = new Commands();
    private final Pages pages;
    private final Notices notices = new Notices();
    private final Workbench workbench;
    private final BooleanBinding hasLog;
    private final BooleanBinding mapShown;
    private final StackPane welcome = new StackPane();
    private final StackPane cover = new StackPane();
    private final List<Supplier<? extends Node>> welcomeActions = new ArrayList<>();

    private Shell(Stage stage, Settings settings, Dialogs dialogs) {
        this.stage = stage;
        this.settings = settings;
        this.dialogs = dialogs;
        workspace = new Workspace(dialogs::failure);
        pages = new Pages(workspace.display().presenting().not());
        hasLog = Bindings.createBooleanBinding(() -> workspace.index().isPresent(), workspace.log());
        mapShown = hasLog.and(pages.showing().not());
        workbench = new Workbench(settings, commands, mapShown);
    }

    /** Loads the fonts on this thread while the JavaFX thread reads the theme. Without it, the window does both in turn. */
    public static void prepare(Settings settings) {
        WindowMemory.theme(settings).applyBase();
        Theme.loadFonts();
    }

    /** Builds the window on a stage, ready to be shown. */
    public static Shell on(Stage stage, Settings settings, Dialogs dialogs, List<Feature> features) {
        Shell shell = begin(stage, settings, dialogs, features);
        shell.finish(List.of());
        return shell;
    }

    /** Builds a window that can be shown, but cannot be used until {@link #finish} has filled its menus. */
    public static Shell begin(Stage stage, Settings settings, Dialogs dialogs, List<Feature> features) {
        WindowMemory.theme(settings).applyBase();
        Shell shell = new Shell(stage, settings, dialogs);
        shell.build(features);
        return shell;
    }

    /** Installs the remaining features, and fills the menus. Call it once, before any log is opened. */
    public void finish(List<Feature> features) {
        features.forEach(feature -> feature.install(this));
        commands.fillMenus(stage.getScene());
    }

    public Stage stage() {
        return stage;
    }

    public Settings settings() {
        return settings;
    }

    public Dialogs dialogs() {
        return dialogs;
    }

    public Workspace workspace() {
        return workspace;
    }

    public Commands commands() {
        return commands;
    }

    public Pages pages() {
        return pages;
    }

    public BooleanExpression hasLog() {
        return hasLog;
    }

    /** Whether a log is open and no page covers it. */
    public BooleanExpression mapShown() {
        return mapShown;
    }

    /** Puts a node in a slot. Around the heatmap, nodes are built when the first log opens, so they cost no launch time. */
    public void add(Slot slot, Supplier<? extends Node> node) {
        switch (slot) {
            case WELCOME -> welcome.getChildren().add(node.get());
            case COVER -> cover.getChildren().add(node.get());
            default -> workbench.add(slot, node);
        }
    }

    /** Adds a tab beside the heatmap, with a command that shows it. */
    public SidePane addPane(String title, String description, Supplier<? extends Node> content) {
        return workbench.addPane(title, description, content);
    }

    /** Offers a button in the welcome view, for those who have no log. */
    public void addWelcomeAction(Supplier<? extends Node> button) {
        welcomeActions.add(button);
    }

    public List<Node> welcomeActions() {
        return welcomeActions.stream().<Node>map(Supplier::get).toList();
    }

    /** Says something in passing, such as where a file was saved. */
    public void tell(String sentence) {
        notices.show(sentence);
    }

    private void build(List<Feature> features) {
        MenuBar menus = Controls.showWhile(
                commands.menuBar(), workspace.display().presenting().not());
        menus.setUseSystemMenuBar(true);
        cover.setPickOnBounds(false);
        StackPane views = new StackPane(
                Controls.showWhile(welcome, hasLog.or(pages.showing()).not()),
                Controls.showWhile(workbench.node(), mapShown),
                pages.node(),
                cover,
                notices.node());
        views.setMinSize(0, 0);
        WindowMemory.restore(
                stage,
                new BorderPane(views, menus, null, null, null),
                settings,
                workspace.display().theme());
        features.forEach(feature -> feature.install(this));

        settings.onTrouble(this::tell);
        workspace
                .log()
                .addListener((log, before, now) ->
                        stage.setTitle(title(now.map(open -> open.index().info().name()))));
        stage.setTitle(title(Optional.empty()));
        stage.setOnHidden(event -> {
            pages.closeAll();
            workspace.close();
        });
    }

    private static String title(Optional<String> log) {
        return log.map(name -> Printable.line(name) + " – ").orElse("") + "Keyheat";
    }
}

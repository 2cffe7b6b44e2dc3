package dev.keyheat.ui.heatmap;

import dev.keyheat.access.Figures;
import dev.keyheat.heatmap.Layout;
import dev.keyheat.heatmap.internal.Abbreviations;
import dev.keyheat.heatmap.internal.KeyWords;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeyScope;
import dev.keyheat.ui.shell.Command;
import dev.keyheat.ui.shell.Commands;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.state.Place;
import dev.keyheat.ui.state.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.input.MouseEvent;

/** The ways to have some keys analysed alone. */
final class PrefixAnalysis {
    /** A menu item names at most this many characters of a prefix. */
    private static final int LONGEST_NAME = 48;

    private final Shell shell;
    private final Workspace workspace;
    private final ContextMenu menu = new ContextMenu();
    private final ObservableValue<Boolean> narrowed;
    private final Command widen;

    PrefixAnalysis(Shell shell) {
        this.shell = shell;
        workspace = shell.workspace();
        narrowed = workspace
                .log()
                .map(log -> log.flatMap(open -> open.narrowing().scope()).isPresent());
        widen = Command.of("Analyse the whole table", workspace::widen)
                .shortcut("Shift+A")
                .when(narrowed.flatMap(on -> on ? shell.mapShown() : narrowed));
    }

    void install() {
        Commands commands = shell.commands();
        commands.add(
                Commands.Group.NAVIGATE,
                Command.of("Analyse this prefix", this::analyseSelection)
                        .shortcut("A")
                        .when(shell.mapShown()));
        commands.add(Commands.Group.NAVIGATE, widen);
        commands.add(
                Commands.Group.ON_THE_MAP,
                Command.of("Select the prefix around the selection", this::selectPrefix)
                        .shortcut("P"));

        workspace.log().subscribe(menu::hide);
        workspace.map().holdWhile(menu.showingProperty());
    }

    /** Offers each prefix that holds the keys under the pointer, or from the keyboard, the selected keys. */
    void offerOn(Node map, Supplier<Optional<Layout>> layout) {
        map.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> menu.hide());
        map.setOnContextMenuRequested(event -> {
            Optional<Region> pointed = event.isKeyboardTrigger()
                    ? subject().map(Place::region)
                    : layout.get().flatMap(placed -> placed.regionAt(event.getX(), event.getY()));
            pointed.ifPresent(region -> words().ifPresent(words -> {
                workspace.navigation().select(region);
                menu.getItems().setAll(items(words, region));
                menu.show(map, event.getScreenX(), event.getScreenY());
            }));
        });
    }

    private List<MenuItem> items(KeyWords words, Region region) {
        KeyRange keys = region.keys();
        List<KeyScope> prefixes = words.prefixes(keys);
        List<MenuItem> items = new ArrayList<>();
        for (KeyScope prefix : prefixes) {
            String name = new Abbreviations(List.of(prefix.name(words.style()))).within(0, LONGEST_NAME);
            items.add(item(
                    (items.isEmpty() ? "Analyse this prefix: " : "Analyse ") + name, () -> workspace.narrowTo(prefix)));
        }
        if (prefixes.stream()
                .noneMatch(prefix -> prefix.keysIn(words.tree().index()).equals(keys))) {
            String text =
                    keys.size() == 1 ? "Analyse this key" : "Analyse these " + Figures.counted(keys.size(), "key");
            words.range(keys).ifPresent(range -> items.add(item(text, () -> workspace.narrowTo(range))));
        }
        if (narrowed.getValue()) {
            items.add(item(widen.text(), widen::run));
        }
        items.add(item("Zoom in", () -> workspace.navigation().zoomTo(region)));
        return items;
    }

    private void analyseSelection() {
        words().flatMap(words -> subject()
                        .flatMap(place -> words.nearestScope(place.region().keys())))
                .ifPresentOrElse(
                        workspace::narrowTo,
                        () -> shell.tell("First click a prefix beside the heatmap, or select some keys."));
    }

    private void selectPrefix() {
        words().ifPresent(words -> subject()
                .ifPresent(place -> words.prefixes(place.region().keys()).stream()
                        .map(prefix -> prefix.keysIn(place.index()))
                        .filter(keys -> keys.size() > place.region().keys().size())
                        .findFirst()
                        .ifPresent(keys -> workspace
                                .navigation()
                                .select(new Region(keys, place.index().bulk().time())))));
    }

    /** The selection, or else all that is in view. */
    private Optional<Place> subject() {
        return workspace
                .navigation()
                .selection()
                .getValue()
                .or(workspace.navigation().viewport()::getValue);
    }

    private Optional<KeyWords> words() {
        return workspace
                .map()
                .heatmap()
                .getValue()
                .filter(workspace.map()::isOfOpenLog)
                .map(map -> map.look().words(map.grid()));
    }

    private static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }
}

package dev.keyheat.ui.skipped;

import dev.keyheat.access.Figures;
import dev.keyheat.access.SkippedLines;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.TextTable;
import dev.keyheat.ui.shell.Command;
import dev.keyheat.ui.shell.Commands;
import dev.keyheat.ui.shell.Feature;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.shell.Slot;
import java.util.List;
import java.util.stream.Collectors;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Counts the skipped lines in the status bar, and lists them on a click. */
public final class SkippedFeature implements Feature {
    @Override
    public void install(Shell shell) {
        ObservableValue<SkippedLines> skipped = shell.workspace()
                .log()
                .map(log -> log.map(open -> open.index().info().skipped()).orElse(SkippedLines.NONE));
        ObservableValue<Boolean> any = skipped.map(lines -> lines.count() > 0);
        Command show = Command.of("Skipped lines…", () -> {
                    shell.pages().closeAll();
                    open(shell, skipped.getValue());
                })
                .when(any);
        shell.commands().add(Commands.Group.READING, show);
        shell.add(Slot.STATUS_END, () -> {
            Button button = Controls.button("", "List the lines that could not be read", show::run);
            button.setId("skipped");
            button.getStyleClass().addAll("status-button", "attention");
            button.setGraphic(new FontIcon(Feather.ALERT_TRIANGLE));
            button.textProperty().bind(skipped.map(SkippedFeature::title));
            button.accessibleTextProperty().bind(button.textProperty());
            return Controls.showWhile(button, any);
        });
    }

    private static String title(SkippedLines skipped) {
        return Figures.counted(skipped.count(), "line") + " skipped";
    }

    private static void open(Shell shell, SkippedLines skipped) {
        boolean oneFile =
                skipped.first().stream().map(SkippedLines.Line::file).distinct().count() == 1;
        int first = oneFile ? 1 : 0;
        TextTable table = new TextTable("skipped-lines", "Each skipped line, and why it could not be read", "");
        table.show(
                List.of("File", "Line", "Cause", "Text").subList(first, 4),
                skipped.first().stream()
                        .map(line -> List.of(line.file(), Figures.whole(line.number()), line.cause(), line.text())
                                .subList(first, 4))
                        .toList());
        String summary =
                "These lines" + (oneFile ? " of " + skipped.first().get(0).file() : "")
                        + " could not be read, and are in no picture or figure."
                        + (skipped.count() > skipped.first().size()
                                ? " The first " + Figures.whole(skipped.first().size()) + " are listed."
                                : "");
        VBox content = new VBox(Controls.paragraph(Printable.line(summary)), table.view());
        content.getStyleClass().add("pane-body");
        VBox.setVgrow(table.view(), Priority.ALWAYS);
        Button copy = Controls.button("Copy", "Copy the list to the clipboard", () -> {
            Controls.copy(skipped.first().stream()
                    .map(line -> line.file() + ", line " + line.number() + ": " + line.cause() + "\n    " + line.text()
                            + "\n")
                    .collect(Collectors.joining()));
            shell.tell("Copied " + Figures.counted(skipped.first().size(), "line") + ".");
        });
        shell.pages().open(title(skipped), content, () -> {}, copy);
    }
}

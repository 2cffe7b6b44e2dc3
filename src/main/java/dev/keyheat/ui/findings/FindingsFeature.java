package dev.keyheat.ui.findings;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.cluster.Capacity;
import dev.keyheat.export.Analysis;
import dev.keyheat.export.OutputFile;
import dev.keyheat.export.Report;
import dev.keyheat.export.internal.page.MapView;
import dev.keyheat.heatmap.Look;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.ui.cluster.ClusterFeature;
import dev.keyheat.ui.designer.DesignerFeature;
import dev.keyheat.ui.findings.FindingsModel.Result;
import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.shell.Command;
import dev.keyheat.ui.shell.Commands;
import dev.keyheat.ui.shell.Commands.Group;
import dev.keyheat.ui.shell.Feature;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.shell.SidePane;
import dev.keyheat.ui.shell.Slot;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;

/** The verdict line, the Findings pane, the marks that tie them to the heatmap, and the report. */
public final class FindingsFeature implements Feature {
    private final ClusterFeature cluster;
    private final DesignerFeature designer;

    public FindingsFeature(ClusterFeature cluster, DesignerFeature designer) {
        this.cluster = cluster;
        this.designer = designer;
    }

    @Override
    public void install(Shell shell) {
        FindingsModel model = new FindingsModel(shell.workspace(), shell.dialogs()::failure);
        SidePane pane = shell.addPane(
                "Findings",
                "What is wrong with the row key, and how to fix it",
                () -> Fxml.load(new FindingsView(
                        model, shell, designer::open, cluster.model(shell).capacity())));
        pane.showing().addListener((showing, before, now) -> {
            if (!now) {
                model.unlight();
            }
        });
        Consumer<Integer> show = position -> {
            pane.show();
            model.open(position);
        };
        // Whoever has a prefix analysed wants to see its findings.
        shell.workspace()
                .log()
                .map(log -> log.flatMap(open -> open.narrowing().scope()))
                .subscribe((before, scope) -> scope.ifPresent(keys -> pane.show()));
        shell.add(Slot.BANNER, () -> Fxml.load(new VerdictBar(model, shell, show, cluster.model(shell))));
        shell.workspace().map().onMarkClicked(number -> show.accept(number - 1));
        shell.workspace().navigation().onPick(region -> {
            boolean explained = model.explain(region);
            if (explained) {
                pane.show();
            }
            return explained;
        });
        addCommands(shell, model, show);
    }

    private void addCommands(Shell shell, FindingsModel model, Consumer<Integer> show) {
        Commands commands = shell.commands();
        Command next = Command.of("Next finding", () -> model.next().ifPresent(show));
        commands.add(Group.NAVIGATE, next.shortcut("N").when(shell.mapShown()));
        Job writing = new Job(shell.dialogs()::failure);
        ObservableValue<Boolean> complete =
                model.result().map(result -> result.filter(Result::complete).isPresent());
        for (boolean redact : new boolean[] {false, true}) {
            Command export = Command.of(
                    redact ? "Export report with keys hidden…" : "Export report…",
                    () -> model.result().getValue().ifPresent(result -> report(shell, result, redact, writing)));
            commands.add(Group.EXPORT, export.when(complete));
        }
    }

    private void report(Shell shell, Result result, boolean redact, Job writing) {
        String name = shell.workspace().fileName("report.html");
        Look look = shell.workspace().display().look().getValue();
        List<Path> inputs = shell.workspace().inputs();
        MapView view = shell.workspace().mapView();
        List<KeyTemplate> designs = List.copyOf(shell.workspace().notebook().designs());
        Capacity node = cluster.model(shell).capacity().get();
        shell.dialogs()
                .chooseDestination("Save the report", name)
                .ifPresent(file -> writing.start(
                        progress -> {
                            Analysis analysis = Analysis.of(result.index(), result.advice(), node, progress);
                            OutputFile.at(file, inputs)
                                    .write(new Report(
                                            analysis,
                                            redact ? KeyStyle.REDACTED : look.keys(),
                                            look.zone(),
                                            view,
                                            designs,
                                            progress)::write);
                            return file;
                        },
                        saved -> shell.tell("Saved " + saved)));
    }
}

package dev.keyheat.ui;

import dev.keyheat.ui.changes.internal.ChangesFeature;
import dev.keyheat.ui.cluster.ClusterFeature;
import dev.keyheat.ui.designer.DesignerFeature;
import dev.keyheat.ui.export.ExportFeature;
import dev.keyheat.ui.filter.internal.FilterFeature;
import dev.keyheat.ui.findings.FindingsFeature;
import dev.keyheat.ui.follow.FollowFeature;
import dev.keyheat.ui.heatmap.HeatmapFeature;
import dev.keyheat.ui.help.HelpFeature;
import dev.keyheat.ui.kit.Dialogs;
import dev.keyheat.ui.learn.LearnFeature;
import dev.keyheat.ui.metrics.AllMetricsFeature;
import dev.keyheat.ui.open.OpenFeature;
import dev.keyheat.ui.present.PresentFeature;
import dev.keyheat.ui.record.internal.RecordFeature;
import dev.keyheat.ui.schema.internal.SchemaFeature;
import dev.keyheat.ui.selection.SelectionFeature;
import dev.keyheat.ui.settings.Settings;
import dev.keyheat.ui.shell.Feature;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.simulate.SimulateFeature;
import dev.keyheat.ui.skipped.SkippedFeature;
import dev.keyheat.ui.table.internal.NewTableFeature;
import dev.keyheat.ui.tablets.internal.HotTabletsFeature;
import dev.keyheat.ui.views.internal.ViewsFeature;
import dev.keyheat.ui.welcome.WelcomeFeature;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import javafx.stage.Stage;

/** The shell with every feature in it. */
public final class MainWindow {
    private final OpenFeature opening = new OpenFeature();
    private final ClusterFeature cluster = new ClusterFeature();
    private final Shell shell;

    public MainWindow(Stage stage, Settings settings, Dialogs dialogs) {
        this(stage, settings, dialogs, Runnable::run);
    }

    /** Builds the welcome view now, and leaves the other features and the menus' items to an executor. */
    MainWindow(Stage stage, Settings settings, Dialogs dialogs, Executor finishing) {
        shell = Shell.begin(stage, settings, dialogs, welcomeFeatures());
        finishing.execute(() -> shell.finish(otherFeatures()));
    }

    /** The welcome view, after the features that have a button in it. */
    private List<Feature> welcomeFeatures() {
        return List.of(
                opening,
                new NewTableFeature(),
                new SimulateFeature(cluster),
                new LearnFeature(),
                new WelcomeFeature(opening));
    }

    /** Their order is that of the side panes, the toolbar's buttons and each menu section's items. */
    private List<Feature> otherFeatures() {
        List<Feature> features = new ArrayList<>();
        features.add(new SkippedFeature());
        features.add(new HotTabletsFeature());
        FollowFeature follow = new FollowFeature();
        features.add(follow);
        features.add(new RecordFeature(opening, follow));

        features.add(new HeatmapFeature());
        FilterFeature filter = new FilterFeature();
        features.add(filter);
        features.add(new ChangesFeature(filter));
        features.add(new SchemaFeature());
        features.add(new AllMetricsFeature());
        DesignerFeature designer = new DesignerFeature(cluster);
        features.add(new FindingsFeature(cluster, designer));

        features.add(new SelectionFeature());
        features.add(cluster);
        features.add(designer);
        features.add(new ViewsFeature(filter));

        features.add(new HelpFeature());
        features.add(new PresentFeature());
        features.add(new ExportFeature());
        features.add(new SpareCoreFeature());
        return features;
    }

    public Shell shell() {
        return shell;
    }

    public void open(List<Path> files) {
        opening.open(files);
    }
}

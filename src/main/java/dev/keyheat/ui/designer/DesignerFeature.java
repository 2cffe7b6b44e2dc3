package dev.keyheat.ui.designer;

import dev.keyheat.advice.Trial;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.ui.cluster.ClusterFeature;
import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.shell.Command;
import dev.keyheat.ui.shell.Commands.Group;
import dev.keyheat.ui.shell.Feature;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.shell.SidePane;
import dev.keyheat.ui.shell.Slot;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Parent;

/** The Designer pane, and the preview that stands in for the heatmap while it is in use. */
public final class DesignerFeature implements Feature {
    private final ClusterFeature cluster;

    private Consumer<Consumer<DesignerModel>> opening = action -> {};

    public DesignerFeature(ClusterFeature cluster) {
        this.cluster = cluster;
    }

    /** Brings the designer forward with a template in hand. */
    public void open(KeyTemplate template) {
        opening.accept(model -> model.open(template));
    }

    /** Brings the designer forward with a fix in hand. */
    public void open(Trial fix) {
        opening.accept(model -> model.open(fix));
    }

    @Override
    public void install(Shell shell) {
        BooleanProperty showing = new SimpleBooleanProperty();
        DesignerModel model = new DesignerModel(shell.workspace(), showing, shell.dialogs()::failure);
        Preview preview = new Preview(model, cluster.model(shell), shell);
        SidePane pane = shell.addPane(
                "Designer",
                "Try another row key on this log",
                () -> Fxml.load(new DesignerView(model, cluster.model(shell), shell)));
        showing.bind(pane.showing());
        opening = action -> {
            pane.show();
            action.accept(model);
        };
        shell.add(Slot.MAP, () -> preview.node(showing));
        shell.commands()
                .add(
                        Group.DESIGN,
                        Command.of("Design a key", () -> {
                                    pane.show();
                                    // A pane that was only just built joins the scene when it gets its skin.
                                    Parent root = shell.stage().getScene().getRoot();
                                    root.applyCss();
                                    root.lookup("#key-template").requestFocus();
                                })
                                .shortcut("Shortcut+K")
                                .when(shell.mapShown()));
    }
}

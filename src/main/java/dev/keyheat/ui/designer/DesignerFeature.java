package dev.keyheat.ui.designer;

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

    private Consumer<KeyTemplate> opening = template -> {};

    public DesignerFeature(ClusterFeature cluster) {
        this.cluster = cluster;
    }

    /** Brings the designer forward with a template in hand, such as a fix's. */
    public void open(KeyTemplate template) {
        opening.accept(template);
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
        opening = template -> {
            pane.show();
            model.open(template);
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

package dev.keyheat.ui.kit.internal;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The words under a card's picture. It is as high as the longest on cards of the same width, so their pictures line up. */
public final class EvenCaption extends VBox {
    private final List<EvenCaption> peers;

    /** @param peers those of the other cards, which it joins */
    public EvenCaption(List<EvenCaption> peers, Node... lines) {
        super(lines);
        this.peers = peers;
        peers.add(this);
        getStyleClass().add("even-caption");
    }

    @Override
    protected double computePrefHeight(double width) {
        return peers.stream().mapToDouble(peer -> peer.ownHeight(width)).max().orElse(0);
    }

    @Override
    protected double computeMinHeight(double width) {
        return computePrefHeight(width);
    }

    private double ownHeight(double width) {
        return super.computePrefHeight(width);
    }
}

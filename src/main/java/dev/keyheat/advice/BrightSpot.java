package dev.keyheat.advice;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Progress;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.index.Summary;
import java.util.Optional;

/** Says what to make of a spot that is bright in the picture and in no finding. */
public final class BrightSpot {
    private BrightSpot() {}

    /** This takes a pass over the log. */
    public static Prose explain(AccessIndex index, Replay replay, Region spot, Progress progress) {
        Summary own = Summary.of(index, spot, 0, progress);
        long all = Summary.of(index, new Region(index.whole().keys(), spot.time()), 0, progress)
                .accesses();
        double share = (double) own.accesses() / Math.max(1, all);
        Prose load = Prose.of(
                "This spot has {}, {} of the load at that time.",
                Figures.counted(own.accesses(), "access"),
                Figures.percent(share));
        Optional<Period> period =
                replay.periodAt(spot.time().start() + spot.time().length() / 2);
        String nodes = Figures.counted(replay.nodes(), "node");
        if (replay.periods().isEmpty()) {
            return load.then("The log is too small to tell whether that lasts.");
        } else if (share * replay.nodes() <= 1) {
            return load.then(
                    "That is harmless: each of {} can take {}. Colour is relative, so it only outshines its neighbours.",
                    nodes,
                    Figures.percent(1.0 / replay.nodes()));
        } else if (period.isEmpty()) {
            return load.then("It comes while the replay is still warming up, so it is not judged.");
        } else if (period.get().isSlow()) {
            return load.then("The cluster is slow then; the findings say why.");
        }
        return load.then(
                "That is harmless: {}, and the cluster gets the work of {} of its {} then.",
                own.distinctKeys() > 1
                        ? "it is on " + Figures.counted(own.distinctKeys(), "key") + ", which "
                                + replay.storeChoice().store().unit() + "s can share out"
                        : "it is too brief or too small to hold a node back",
                Figures.oneDecimal(period.get().effectiveNodes()),
                nodes);
    }
}

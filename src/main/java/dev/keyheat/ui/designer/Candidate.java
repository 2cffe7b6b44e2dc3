package dev.keyheat.ui.designer;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Progress;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.trial.RekeyedReplay;
import dev.keyheat.advice.internal.trial.Trials;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.Rekeyed;
import dev.keyheat.rekey.internal.design.TableDesign;
import dev.keyheat.rekey.internal.design.Target;
import dev.keyheat.template.internal.Rules;
import dev.keyheat.template.internal.Scope;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A design of the whole table, replayed.
 *
 * @param target the keys whose reads and writes the trial gives the cost of
 * @param asLogged the same state of the log under its own key. A log that is followed has since grown
 */
record Candidate(TableDesign design, Target target, Trial trial, Replay asLogged) {

    /** A candidate, with the log that it was replayed on and the same under its keys, for drawing. */
    record Outcome(Candidate candidate, AccessIndex logged, Rekeyed rekeyed) implements AutoCloseable {
        @Override
        public void close() {
            rekeyed.close();
        }
    }

    /** The design must change the target's keys. */
    static Outcome replay(AccessIndex index, TableDesign design, Target target, int nodes, Progress progress) {
        Trials trials = new Trials(index, nodes, progress);
        return RekeyedReplay.of(index, design.template().orElseThrow(), nodes, progress)
                .handTo(after -> {
                    Trial whole = trials.of(after);
                    // A trial costs the reads of just one row type, so among several the target gets one of its own.
                    Trial trial = design.changed().equals(List.of(target))
                            ? whole
                            : withCosts(
                                    whole,
                                    trials.of(design.only(target).template().orElseThrow()));
                    return new Outcome(
                            new Candidate(design, target, trial, Replay.of(index, nodes, progress)),
                            index,
                            after.rekeyed());
                });
    }

    /** The same rules on a later state of the log, whose row types are those of the given design. */
    Candidate replayedAgain(AccessIndex index, TableDesign current, int nodes, Progress progress) {
        TableDesign moved = current.under(design.template().orElseThrow());
        Target same = moved.changed().stream()
                .filter(one -> one.scope().equals(target.scope()))
                .findFirst()
                .orElse(moved.changed().get(0));
        return of(index, moved, same, nodes, progress);
    }

    /** As {@link #replay}, with nothing to draw. */
    static Candidate of(AccessIndex index, TableDesign design, Target target, int nodes, Progress progress) {
        try (Outcome outcome = replay(index, design, target, nodes, progress)) {
            return outcome.candidate;
        }
    }

    boolean hasRulesOf(TableDesign other) {
        return Set.copyOf(design.rules()).equals(Set.copyOf(other.rules()));
    }

    /** Its template in few words: with no patterns that the schema gives, and no rules that only keep keys. */
    String name(KeyStyle style) {
        if (style == KeyStyle.REDACTED) {
            return Rules.show(trial.template(), style);
        }
        return design.changed().stream()
                .map(one -> (one.scope().equals(Scope.OTHERS) ? "" : one.scope() + " ")
                        + one.spell(design.ruleFor(one).orElseThrow()))
                .collect(Collectors.joining("  "));
    }

    private static Trial withCosts(Trial whole, Trial own) {
        return new Trial(
                whole.template(),
                whole.replay(),
                whole.mergedKeys(),
                whole.splitKeys(),
                whole.unchangedKeys(),
                own.examples(),
                own.readCost(),
                own.writeCost(),
                whole.workEach());
    }
}

package dev.keyheat.advice.internal.detectors;

import dev.keyheat.access.RowKey;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.fixes.Placeholder;
import dev.keyheat.advice.internal.fixes.RowRemedies;
import dev.keyheat.advice.internal.movement.Tail;
import dev.keyheat.advice.internal.movement.TailGroup;
import dev.keyheat.advice.internal.movement.TimeSteps;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.tails.Onset;
import dev.keyheat.advice.internal.tails.TailRemedies;
import dev.keyheat.advice.internal.tails.TailUses;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a tail's fixes in order: what needs no new key, the replayed keys, and then further steps. */
final class TailFixes {
    private TailFixes() {}

    static List<Fix> of(
            FixSearch search,
            Evidence evidence,
            TailGroup group,
            KeySet keys,
            Area area,
            boolean onFewRows,
            Optional<TimeSteps> steps) {
        Sample own = evidence.sample(group.type(), keys);
        TailRemedies remedies = new TailRemedies(group, own, evidence);
        // The load leaves the old keys at each step, and is spread again once the splits catch up. Nothing else has
        // changed then.
        Onset onset = new Onset(evidence, group, own, area);
        Optional<Fix> ofTheChange = steps.isPresent() ? Optional.empty() : onset.fix();
        List<Fix> fixes = new ArrayList<>(ofTheChange.stream().toList());
        if (ofTheChange.isPresent() && onset.hasEndedItself()) {
            return fixes;
        } else if (onFewRows) {
            fixes.addAll(RowRemedies.fixes(search, evidence, own, area, false, remedies::rowSplits));
        } else {
            TailUses uses = new TailUses(evidence, group, own, area);
            uses.oddCaller().ifPresent(fixes::add);
            fixes.addAll(ofTheChange.isEmpty() ? uses.withNoNewKey(steps) : List.of());
            fixes.addAll(newKeys(search, evidence, group, own, remedies, !fixes.isEmpty()));
            steps.flatMap(uses::slowerChanges).ifPresent(fixes::add);
            uses.sortableDate().ifPresent(fixes::add);
            uses.polls().ifPresent(fixes::add);
            uses.retention().ifPresent(fixes::add);
        }
        Tail tail = group.leader();
        return Placeholder.lead(
                fixes,
                evidence.table(),
                group.type(),
                tail.example(),
                tail.moving().start());
    }

    /** @param keyMayStay whether a step with no new key comes first, so that nothing need be said of what the key lacks */
    private static List<Fix> newKeys(
            FixSearch search,
            Evidence evidence,
            TailGroup group,
            Sample own,
            TailRemedies remedies,
            boolean keyMayStay) {
        FixSearch.Options options = remedies.options();
        boolean named = group.leader().schema().fields().get(0).kind() == FieldKind.CONSTANT;
        // A row for each second holds events that lack an id. With a name such as "hits", it may be a sum.
        if (named && options.candidates().isEmpty() && group.dwellsOnRows(evidence.index(), evidence.nodes())) {
            return Stream.concat(
                            search
                                    .spread(own, new FixSearch.Options(List.of(), List.of(), options.heaviestShare()))
                                    .stream(),
                            search.spreadIfPossible(own, remedies.rowSplits()).stream())
                    .toList();
        }
        List<Fix> spreading = search.spread(own, options).stream()
                .map(fix -> withTheEndOfItsScope(fix, group.leader()))
                .toList();
        List<Fix> replayed =
                spreading.stream().filter(fix -> fix.trial() != null).toList();
        return keyMayStay || (!replayed.isEmpty() && !remedies.hasUseForAnId())
                ? replayed
                : remedies.morePrefixes().map(List::of).orElse(spreading);
    }

    /** Where only the first digits of a time tell these keys from the table's others, the template will not catch them for ever. */
    private static Fix withTheEndOfItsScope(Fix fix, Tail tail) {
        RowKey prefix = tail.type().prefix();
        return fix.trial() != null
                        && tail.drive() == Tail.Drive.TIME
                        && prefix.length() > tail.moving().start()
                        && fix.trial().template().rules().changing(RowKey.EMPTY).isEmpty()
                ? new Fix(
                        fix.title(),
                        fix.reason()
                                .then(
                                        "The template finds these keys by the start of their time, {}, which will change. Put the new key into their writer, and use the template only for the rows so far.",
                                        prefix),
                        fix.trial())
                : fix;
    }
}

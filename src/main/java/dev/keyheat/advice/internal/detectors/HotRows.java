package dev.keyheat.advice.internal.detectors;

import static dev.keyheat.advice.internal.rows.RowFindings.NEARLY_ALWAYS;
import static dev.keyheat.advice.internal.rows.RowFindings.accesses;
import static dev.keyheat.advice.internal.rows.RowFindings.rankOf;
import static dev.keyheat.advice.internal.rows.RowFindings.ranksOf;

import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.movement.KeyHistory;
import dev.keyheat.advice.internal.rows.RelatedRows;
import dev.keyheat.advice.internal.rows.RowFindings;
import dev.keyheat.advice.internal.rows.RowsInTurn;
import dev.keyheat.advice.internal.rows.RowsTogether;
import dev.keyheat.advice.internal.rows.Shards;
import dev.keyheat.cluster.HotRow;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** One row outweighs a node's share, or a handful of rows are all the load there is. */
public final class HotRows implements Detector {
    private static final int MOST_FINDINGS = 4;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        KeyHistory history = new KeyHistory(evidence.index());
        KeySet large = KeySet.union(earlier.stream()
                .filter(other -> other.finding().kind() == Kind.LARGE_ROW
                        && other.finding().severity() == Severity.HOTSPOT)
                .map(Diagnosis::blamed)
                .toList());
        KeySet lasting = KeySet.union(evidence.tailGroups().stream()
                .filter(group ->
                        group.lastingRow(evidence.index(), evidence.nodes()).isPresent())
                .map(group -> group.keys(evidence.index()))
                .toList());
        Map<Integer, List<HotRow>> periods = evidence.replay().hotRows().stream()
                .collect(Collectors.groupingBy(HotRow::rank, TreeMap::new, Collectors.toList()));
        // Rows that are hot in turn are their tail's doing, and have its fixes.
        IntPredicate inTurn = rank -> history.neighbourInTurn(rank).isPresent()
                || (lasting.contains(rank)
                        && (double) history.life(rank)
                                < NEARLY_ALWAYS
                                        * (double) evidence.index().time().length());
        List<List<HotRow>> rows = periods.values().stream()
                .filter(row ->
                        !large.contains(rankOf(row)) && !(inTurn.test(rankOf(row)) && isBlamed(rankOf(row), earlier)))
                .sorted(Comparator.comparingLong(row -> -accesses(row)))
                .toList();
        if (rows.isEmpty()) {
            boolean explained = earlier.stream()
                    .map(Diagnosis::finding)
                    .anyMatch(other -> other.kind() == Kind.HOT_SLOT && other.severity() == Severity.HOTSPOT);
            return explained || !large.isEmpty()
                    ? List.of()
                    : RowFindings.fewRows(evidence, rank -> lasting.contains(rank) && isBlamed(rank, earlier));
        }
        return evidence.table().rowTypes().stream()
                .flatMap(type ->
                        ofRowType(
                                evidence,
                                type,
                                rows.stream()
                                        .filter(row -> type.keys().contains(rankOf(row)))
                                        .toList())
                                .stream())
                .toList();
    }

    private static boolean isBlamed(int rank, List<Diagnosis> earlier) {
        return earlier.stream().anyMatch(other -> other.blamed().contains(rank));
    }

    /** Rows that one rule would cure share a finding, and so do those that are too many for one each. */
    private static List<Diagnosis> ofRowType(Evidence evidence, RowType type, List<List<HotRow>> rows) {
        List<Diagnosis> diagnoses = new ArrayList<>();
        List<List<HotRow>> left = new ArrayList<>(rows);
        BiConsumer<RelatedRows, List<Integer>> addGroup = (related, ranks) -> {
            List<List<HotRow>> own =
                    rows.stream().filter(row -> ranks.contains(rankOf(row))).toList();
            left.removeAll(own);
            diagnoses.add(
                    own.size() == 1
                            ? RowFindings.oneRow(evidence, own.get(0), related)
                            : RowFindings.severalRows(evidence, own, related));
        };
        RowsInTurn.among(evidence.index(), type, ranksOf(left)).forEach(addGroup);
        Shards.among(evidence.index(), type, ranksOf(left)).forEach(addGroup);
        for (List<HotRow> row : List.copyOf(left)) {
            RowsTogether.with(rankOf(row), type, evidence)
                    .filter(together -> left.contains(row))
                    .ifPresent(together -> {
                        left.removeIf(other -> together.ranks().contains(rankOf(other)));
                        diagnoses.add(RowFindings.rowsTogether(evidence, together));
                    });
        }
        if (left.size() > MOST_FINDINGS) {
            diagnoses.add(RowFindings.severalRows(evidence, left, null));
        } else {
            left.forEach(row -> diagnoses.add(RowFindings.oneRow(evidence, row, null)));
        }
        return diagnoses;
    }
}

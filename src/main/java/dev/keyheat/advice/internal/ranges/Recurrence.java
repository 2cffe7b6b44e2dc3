package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.RowKey;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeySchema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds blocks that are the same rows under each new date, as one tenant's are on each step of a staircase. */
final class Recurrence {
    /** A block's keys, cut at their first time: what they share ahead of it, the time, and the first and last rest. */
    private record Dated(RowKey ahead, RowKey time, RowKey firstRest, RowKey lastRest) {
        boolean recursAs(Dated other) {
            return ahead.equals(other.ahead)
                    && !time.equals(other.time)
                    && firstRest.compareTo(other.lastRest) <= 0
                    && other.firstRest.compareTo(lastRest) <= 0;
        }
    }

    private Recurrence() {}

    /** Each block is in one group, and a group's blocks are in key order. */
    static List<List<Block>> groups(Evidence evidence, List<Block> blocks) {
        List<List<Block>> groups = new ArrayList<>();
        for (Block block : blocks) {
            groups.stream()
                    .filter(group -> recurs(evidence, group.get(0), block))
                    .findFirst()
                    .ifPresentOrElse(group -> group.add(block), () -> groups.add(new ArrayList<>(List.of(block))));
        }
        groups.forEach(group ->
                group.sort(Comparator.comparingInt(block -> block.keys().from())));
        return groups;
    }

    /** Whether some blocks are several, and one group. */
    static boolean holds(Evidence evidence, List<Block> blocks) {
        return blocks.size() > 1 && groups(evidence, blocks).size() == 1;
    }

    private static boolean recurs(Evidence evidence, Block one, Block other) {
        return dated(evidence, one)
                .flatMap(first -> dated(evidence, other).filter(first::recursAs))
                .isPresent();
    }

    private static Optional<Dated> dated(Evidence evidence, Block block) {
        KeySchema schema = evidence.table().at(block.keys().from()).schema();
        RowKey first = evidence.index().key(block.keys().from());
        RowKey last = evidence.index().key(block.keys().to() - 1);
        return schema.fields().stream()
                .filter(field -> field.kind() == FieldKind.TIME && field.varies())
                .findFirst()
                .flatMap(field ->
                        schema.spans(first).stream().skip(field.index()).findFirst())
                .filter(time -> first.sharedLength(last) >= time.end())
                .map(time -> new Dated(
                        first.slice(0, time.start()),
                        time.of(first),
                        first.slice(time.end(), first.length()),
                        last.slice(time.end(), last.length())));
    }
}

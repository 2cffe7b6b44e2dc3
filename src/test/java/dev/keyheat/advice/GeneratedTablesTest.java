package dev.keyheat.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.declared.SchemaText;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.template.KeyBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Judges the advice on generated tables by what its templates do to the keys, and not by how they are spelled. */
class GeneratedTablesTest {
    private static final int FIRST = Integer.getInteger("first", 0);
    private static final int TABLES = Integer.getInteger("tables", 3);

    private static final int MOST_RANGES_OF_A_SALT = 16;

    private enum Aspect {
        VERDICT(0.98),
        CAUSES(0.98),
        FIRST_FIXES(0.98),
        ROW_TYPES(0.98),
        /** Lower, since nothing shows where an id ends and a code starts if both are digits with no delimiter. */
        FIELDS(0.95);

        final double leastRight;

        Aspect(double leastRight) {
            this.leastRight = leastRight;
        }
    }

    private record Moved(int access, RowKey before, RowKey after) {}

    @Test
    void theAdviceIsThatOfAnExpert() {
        Map<Aspect, List<String>> wrong = new EnumMap<>(Aspect.class);
        Stream.of(Aspect.values()).forEach(aspect -> wrong.put(aspect, new ArrayList<>()));
        for (int seed = FIRST; seed < FIRST + TABLES; seed++) {
            GeneratedTable table = new GeneratedTable(seed);
            String name = "seed " + seed + ", " + table + ": ";
            judge(table).forEach((aspect, fault) -> wrong.get(aspect).add(name + fault));
        }
        wrong.forEach((aspect, faults) -> {
            System.out.println(aspect + ": " + (TABLES - faults.size()) + " of " + TABLES + " right");
            faults.forEach(fault -> System.out.println("  " + fault));
        });

        wrong.forEach((aspect, faults) -> assertThat(faults.size())
                .as("tables with the wrong %s, which are printed above", aspect)
                .isLessThanOrEqualTo((int) Math.round((1 - aspect.leastRight) * TABLES)));
    }

    private static Map<Aspect, String> judge(GeneratedTable table) {
        Map<Aspect, String> wrong = new EnumMap<>(Aspect.class);
        try (AccessIndex index = table.index()) {
            Advice advice = Advisor.advise(index, 10, Progress.NONE);
            List<Kind> causes = table.types.stream()
                    .map(type -> type.design().cause)
                    .filter(Objects::nonNull)
                    .sorted()
                    .toList();
            List<Kind> found = advice.findings().stream()
                    .filter(finding -> finding.severity() != Severity.NOTE)
                    .map(Finding::kind)
                    .sorted()
                    .toList();
            if (advice.verdict() != (causes.isEmpty() ? Verdict.HEALTHY : Verdict.HOTSPOT)) {
                wrong.put(Aspect.VERDICT, advice.headline().toString());
            }
            if (!found.equals(causes)) {
                wrong.put(Aspect.CAUSES, found.toString());
            }
            faultOfFixes(table, index, advice).ifPresent(fault -> wrong.put(Aspect.FIRST_FIXES, fault));
            TableSchema schema = Schemas.of(index);
            String inferred =
                    schema.rowTypes().stream().map(SchemaText::of).toList().toString();
            if (schema.rowTypes().size() != table.types.size()) {
                wrong.put(Aspect.ROW_TYPES, inferred);
            } else if (!table.types.stream()
                    .allMatch(type -> hasFields(type, schema.at(index.rankOf(RowKey.ofEscaped(type.head())))))) {
                wrong.put(Aspect.FIELDS, inferred);
            }
        }
        return wrong;
    }

    static boolean hasFields(GeneratedTable.Type type, RowType inferred) {
        List<FieldKind> kinds = inferred.schema().fields().stream()
                .map(KeyField::kind)
                .filter(kind -> kind != FieldKind.CONSTANT)
                .toList();
        return kinds.size() == type.fields().size()
                && IntStream.range(0, kinds.size())
                        .allMatch(at -> type.fields().get(at).kinds().contains(kinds.get(at)));
    }

    private static Optional<String> faultOfFixes(GeneratedTable table, AccessIndex index, Advice advice) {
        if (table.types.stream().allMatch(type -> type.design().cause == null)) {
            return Optional.ofNullable(advice.recommendation()).map(Fix::title);
        } else if (advice.recommendation() == null) {
            return Optional.of("no recommendation");
        }
        Trial trial = advice.recommendation().trial();
        KeyBuilder builder = trial.template().builder(index.delimiter());
        Map<GeneratedTable.Type, List<Moved>> rows = new LinkedHashMap<>();
        for (int i = 0; i < GeneratedTable.ACCESSES; i++) {
            Access access = table.access(i);
            if (access.operation() != Operation.SCAN) {
                RowKey after = builder.build(access, access.time(), 0) ? builder.key() : access.key();
                rows.computeIfAbsent(table.typeOf(i), type -> new ArrayList<>()).add(new Moved(i, access.key(), after));
            }
        }
        Optional<String> fault = trial.effectiveNodes().orElse(0) < 7
                ? Optional.of("gives " + trial.effectiveNodes())
                : rows.entrySet().stream()
                        .filter(type -> !isCured(type.getKey(), type.getValue()))
                        .map(type -> "is wrong for " + type.getKey().design())
                        .findFirst();
        return fault.map(text -> trial.template() + " " + text);
    }

    private static boolean isCured(GeneratedTable.Type type, List<Moved> rows) {
        RowKey head = RowKey.ofEscaped(type.head());
        Moved middle = rows.get(rows.size() / 2);
        boolean keepsRows = rows.stream().map(Moved::before).distinct().count()
                        == rows.stream().map(Moved::after).distinct().count()
                && rows.stream().allMatch(row -> row.after.startsWith(head));
        IntFunction<String> first = type.fields().get(0).value();
        IntFunction<String> last = type.fields().get(type.fields().size() - 1).value();
        boolean tenanted = type.design() == GeneratedTable.Design.TENANT_EVENTS;
        String busiest = rows.stream()
                .collect(Collectors.groupingBy(row -> tenanted ? first.apply(row.access) : "", Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
        // The rows between two of the old key's, as a scan reads them.
        List<RowKey> sorted = rows.stream()
                .filter(row -> !tenanted || first.apply(row.access).equals(busiest))
                .map(Moved::before)
                .sorted()
                .toList();
        Set<RowKey> range = Set.copyOf(sorted.subList(sorted.size() / 2, sorted.size() / 2 + 500));
        return keepsRows
                && switch (type.design().cure) {
                    case NONE -> rows.stream().allMatch(row -> row.before.equals(row.after));
                    case REVERSE -> rows.stream().allMatch(row -> row.before.length() == row.after.length());
                    case LEAD_WITH_ID ->
                        ranges(rows, row -> last.apply(row.access).equals(last.apply(middle.access))) <= 3;
                    case SALT -> ranges(rows, row -> range.contains(row.before)) <= MOST_RANGES_OF_A_SALT;
                };
    }

    /** How many ranges of new keys some rows are in. */
    private static long ranges(List<Moved> rows, Predicate<Moved> wanted) {
        List<Boolean> inside = rows.stream()
                .sorted(Comparator.comparing(Moved::after))
                .map(wanted::test)
                .toList();
        return IntStream.range(0, inside.size())
                .filter(at -> inside.get(at) && (at == 0 || !inside.get(at - 1)))
                .count();
    }
}

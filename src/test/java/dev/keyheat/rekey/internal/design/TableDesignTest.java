package dev.keyheat.rekey.internal.design;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.AccessSource;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Advisor;
import dev.keyheat.advice.Trial;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.ui.SmallLogs;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TableDesignTest {
    private static final AccessIndex MIXED = AccessIndex.of(SmallLogs.threeRowTypes(), Progress.NONE);

    static Stream<Named<AccessSource>> tables() {
        return Stream.of(
                Named.of("three row types", SmallLogs.threeRowTypes()),
                Named.of("binary", SmallLogs.binaryTimeFirst()),
                Named.of(
                        "a path",
                        SmallLogs.writes(
                                (write, time) -> "/at=" + time + "/cell=c" + (100 + write * 7 % 400) + ".json")),
                Named.of("fixed widths", SmallLogs.writes((write, time) -> time + "CAB" + (100 + write * 7 % 400))),
                Named.of(
                        "a hot row",
                        SmallLogs.writes(
                                (write, time) -> write % 2 == 0 ? "sum#all" : "sum#" + (1_000 + write * 7 % 4_001))));
    }

    private static TableDesign asLogged(AccessIndex index) {
        return TableDesign.asLogged(Schemas.of(index), index.columnNames());
    }

    private static Rule typed(String text) {
        return KeyTemplate.parse(text).rules().list().get(0);
    }

    private static Target target(TableDesign design, String start) {
        return design.targets().stream()
                .filter(target -> target.describe(KeyStyle.TEXT).startsWith(start))
                .findFirst()
                .orElseThrow();
    }

    private static TableDesign with(TableDesign design, String start, String rule) {
        return design.with(target(design, start), typed(rule));
    }

    private static List<RowKey> newKeys(AccessIndex index, KeyTemplate template) {
        KeyBuilder builder = template.builder(index.delimiter());
        AccessIndex.Reader reader = index.reader();
        return IntStream.range(0, index.keys())
                .mapToObj(rank ->
                        builder.build(reader.read(rank, index.firstRecord(rank)), 0, 0) ? builder.key() : RowKey.EMPTY)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("tables")
    void theFirstDraftSpellsEveryLoggedKeyAndChangesNothing(AccessSource source) {
        AccessIndex index = AccessIndex.of(source, Progress.NONE);
        TableDesign design = asLogged(index);
        for (Target target : design.targets()) {
            Rule first = typed(design.textFor(target));
            assertThat(newKeys(
                            index,
                            design.table()
                                    .scoped(target.type(), target.withFields(first))
                                    .template()))
                    .isEqualTo(IntStream.range(0, index.keys())
                            .mapToObj(index::key)
                            .toList());
            assertThat(design.with(target, first).template()).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("tables")
    void everyFixGivesTheSameKeysOnceItsRulesHaveBeenShownAndTypedBack(AccessSource source) {
        AccessIndex index = AccessIndex.of(source, Progress.NONE);
        Advice advice = Advisor.advise(index, 10, Progress.NONE);
        List<KeyTemplate> proposed = Stream.concat(
                        advice.findings().stream().flatMap(finding -> finding.fixes().stream()),
                        Stream.ofNullable(advice.recommendation()))
                .flatMap(fix -> Stream.ofNullable(fix.trial()))
                .map(Trial::template)
                .toList();
        assertThat(proposed).isNotEmpty();
        for (KeyTemplate template : proposed) {
            TableDesign opened = asLogged(index).under(template);
            TableDesign retyped = asLogged(index);
            for (Target target : opened.changed()) {
                retyped = retyped.with(target, typed(opened.textFor(target)));
            }
            assertThat(opened.template()).contains(template);
            assertThat(newKeys(index, retyped.template().orElseThrow()))
                    .as("%s", template)
                    .isEqualTo(newKeys(index, template));
        }
    }

    @Test
    void eachRowTypeKeepsItsOwnRuleUntilItIsGivenItsLoggedKeyBack() {
        TableDesign both = with(with(asLogged(MIXED), "ticket#", "{1}#{2|reverse}"), "ping#", "{1}#{3}#{2}");
        assertThat(both.template().orElseThrow())
                .hasToString("{when:ticket#} {1}#{2|reverse} {when:ping#} {1}#{3}#{2}");
        assertThat(both.textFor(target(both, "member#"))).isEqualTo("{1}#{2}");
        assertThat(with(both, "ticket#", "{1}#{2}").template().orElseThrow()).hasToString("{when:ping#} {1}#{3}#{2}");
    }

    @Test
    void aRowTypeIsShieldedFromARuleForAllKeysOnceItIsReset() {
        TableDesign all = asLogged(MIXED).under(KeyTemplate.parse("{key|reverse}"));
        assertThat(all.changed())
                .extracting(target -> target.describe(KeyStyle.TEXT))
                .containsExactly("All other keys");
        assertThat(all.textFor(target(all, "member#"))).isEqualTo("{key|reverse}");
        assertThat(with(all, "member#", "{1}#{2}").template().orElseThrow())
                .hasToString("{when:} {key|reverse} {when:member#} {key}");
    }

    @Test
    void aRuleFollowsItsFieldsWhenTheyAreRenamed() {
        KeyTemplate template = with(asLogged(MIXED), "ping#", "ping#{id}#{timestamp}")
                .template()
                .orElseThrow();
        TableDesign renamed =
                asLogged(MIXED.withKeySchema("ping#<time>#<gate>")).under(template);
        assertThat(renamed.textFor(target(renamed, "ping#"))).isEqualTo("ping#{gate}#{time}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "{1}#{3}#{2};ping#<id>#<timestamp>",
                "ping#{id|reverse}#{time};ping#<id|reverse>#<time>",
                "{1}#{2..|salt:4}#{2..};ping#<salt of 4>#<timestamp>#<id>",
                "{random:8}_{key};<random of 8>_ping#<timestamp>#<id>"
            })
    void aNewKeysShapeNamesItsFieldsAndRedactionHidesItsText(String rule, String shape) {
        TableDesign design = with(asLogged(MIXED), "ping#", rule);
        Target ping = design.changed().get(0);
        assertThat(NewKeyShape.of(ping, design.rules().get(0), KeyStyle.TEXT)).isEqualTo(shape);
        assertThat(NewKeyShape.of(ping, design.rules().get(0), KeyStyle.REDACTED))
                .isEqualTo(shape.replace("ping", "xxxx"));
    }

    @Test
    void aSegmentOfAPathHoldsBothItsLabelAndItsValue() {
        AccessSource paths = SmallLogs.writes((write, time) -> "at=" + time + "/cell=c" + (100 + write * 7 % 400));
        AccessIndex index = AccessIndex.of(paths, Progress.NONE).withDelimiter(Delimiter.of("/"));
        Target target = asLogged(index).targets().get(0);
        assertThat(NewKeyShape.of(target, typed("{2}/{1}"), KeyStyle.TEXT)).isEqualTo("cell=<cell>/at=<at>");
        assertThat(NewKeyShape.of(target, typed("{2}/{1}"), KeyStyle.REDACTED)).doesNotContain("cell");
    }
}

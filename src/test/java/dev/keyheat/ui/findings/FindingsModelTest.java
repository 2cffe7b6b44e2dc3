package dev.keyheat.ui.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.filter.ConditionParser;
import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Advisor;
import dev.keyheat.advice.Anatomy;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Query;
import dev.keyheat.advice.internal.fixes.OtherSteps;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.internal.design.TableDesign;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.ui.ModelTest;
import dev.keyheat.ui.SmallLogs;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FindingsModelTest extends ModelTest {
    private static String firstFix(FindingsModel model, int finding) {
        return model.result()
                .getValue()
                .orElseThrow()
                .advice()
                .findings()
                .get(finding)
                .fixes()
                .get(0)
                .title();
    }

    private FindingsModel adviceOn(AccessSource source) {
        FindingsModel model = read(() -> new FindingsModel(workspace, failures::add));
        open(source);
        await(
                "the advice",
                () -> model.result()
                        .getValue()
                        .filter(FindingsModel.Result::complete)
                        .isPresent());
        return model;
    }

    @Test
    void markingAQueryRanksTheFixesAgainWhileTheAdviceStaysUp() {
        FindingsModel model = adviceOn(SmallLogs.timeFirst());
        List<Boolean> complete = new ArrayList<>();
        assertThat(firstFix(model, 0)).doesNotContain("Salt");
        act(() -> {
            model.result()
                    .subscribe((before, now) -> complete.add(
                            now.filter(FindingsModel.Result::complete).isPresent()));
            model.keepCheap(Query.MOMENT, true);
            assertThat(model.reranking().get()).isTrue();
        });
        await("the ranking", () -> !model.reranking().get());
        assertThat(firstFix(model, 0)).startsWith("Salt");
        assertThat(read(() -> complete)).containsExactly(true);
        assertThat(model.opened().getValue()).contains(0);

        act(() -> workspace.nodes().set(4));
        assertThat(model.kept().getValue()).containsExactly(Query.MOMENT);
        act(workspace::close);
        assertThat(model.kept().getValue()).isEmpty();
    }

    @Test
    void theKeysOfADarkBlockAreLitAtAllTimes() {
        FindingsModel model = adviceOn(SmallLogs.of(sink -> {
            Random random = new Random(1);
            for (int at = 0; at < 12_000; at++) {
                int row = random.nextInt(at < 6_000 ? 1_000 : 2_000, 4_000);
                sink.accept(TestLog.access(5L * at, Operation.READ, "user#" + row));
            }
        }));

        act(() -> model.open(0));

        AccessIndex index = read(() -> workspace.index().orElseThrow());
        assertThat(read(() -> workspace.map().annotations().getValue().lit()))
                .singleElement()
                .satisfies(region -> {
                    assertThat(region.time().covers(index.time())).isTrue();
                    assertThat(region.keys().size()).isBetween(800, 1_020);
                });
    }

    @Test
    void theRecommendationHasALineForEachRowTypeAndRedactionHolds() {
        FindingsModel.Result result =
                adviceOn(SmallLogs.threeRowTypes()).result().getValue().orElseThrow();
        assertThat(RuleLine.of(result.advice(), result.asLogged(), KeyStyle.TEXT))
                .hasSize(3)
                .contains(new RuleLine("ticket#<counter>", "Reverse the id", "ticket#<counter|reverse>"))
                .endsWith(new RuleLine("member#<id>", "", ""));
        assertThat(RuleLine.of(result.advice(), result.asLogged(), KeyStyle.REDACTED)
                        .toString())
                .doesNotContain("ticket", "ping", "member");
    }

    @Test
    void aRowTypeThatAFilterLeavesAloneHasNoRest() {
        AccessIndex tickets = AccessIndex.of(SmallLogs.threeRowTypes(), Progress.NONE)
                .where(ConditionParser.parse("key=ticket*"), ZoneOffset.UTC, Progress.NONE);
        TableDesign asLogged = TableDesign.asLogged(Schemas.of(tickets), List.of());

        assertThat(RuleLine.of(Advisor.advise(tickets, 10, Progress.NONE), asLogged, KeyStyle.TEXT))
                .singleElement()
                .matches(RuleLine::changes);
    }

    @Test
    void theRecommendationNamesAHotspotThatNoNewKeyCures() {
        AccessSource withHotRead = SmallLogs.of(sink -> {
            for (int at = 0; at < 12_000; at++) {
                sink.accept(
                        at % 3 == 0
                                ? TestLog.access(2L * at, Operation.READ, "banner")
                                : TestLog.access(2L * at, Operation.WRITE, "ticket#" + (5_000_000 + at)));
            }
        });
        Advice advice = adviceOn(withHotRead).result().getValue().orElseThrow().advice();
        assertThat(RecommendationCard.describeUnanswered(advice)).isEmpty();
        assertThat(OtherSteps.describeTheRest(advice.findings()).orElseThrow())
                .matches("The cluster stays held back until you also cache the row \\(finding \\d\\)\\.");
    }

    @Test
    void aBinaryTimeIsShownAsATimeUnlessKeysAreHidden() {
        FindingsModel.Result result =
                adviceOn(SmallLogs.binaryTimeFirst()).result().getValue().orElseThrow();
        Anatomy anatomy =
                Objects.requireNonNull(result.advice().findings().get(0).anatomy());
        assertThat(DecodedPart.of(anatomy, result.table(), KeyStyle.TEXT, ZoneOffset.ofHours(2))
                        .get(0)
                        .text())
                .startsWith("2025-01-15 12:00:");
        assertThat(DecodedPart.of(anatomy, result.table(), KeyStyle.REDACTED, ZoneOffset.UTC)
                        .get(0)
                        .text())
                .isEqualTo("????????");
    }

    @Test
    void adviceComesUnaskedLightsItsFindingAndGoesWithTheLog() {
        FindingsModel model = adviceOn(SmallLogs.timeFirst());
        assertThat(model.result().getValue().orElseThrow().advice().findings())
                .extracting(Finding::kind)
                .startsWith(Kind.TIMESTAMP_FIRST);

        act(() -> model.toggle(0));
        assertThat(workspace.map().annotations().getValue().lit()).isNotEmpty();
        act(() -> model.toggle(0));
        assertThat(workspace.map().annotations().getValue().lit()).isEmpty();

        act(workspace::close);
        assertThat(model.result().getValue()).isEmpty();
    }
}

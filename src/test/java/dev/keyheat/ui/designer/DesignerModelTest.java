package dev.keyheat.ui.designer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Advisor;
import dev.keyheat.advice.Query;
import dev.keyheat.advice.Trial;
import dev.keyheat.export.internal.page.Advised;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Log;
import dev.keyheat.index.LogFilter;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.ui.ModelTest;
import dev.keyheat.ui.SmallLogs;
import dev.keyheat.ui.state.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.Test;

class DesignerModelTest extends ModelTest {
    private final DesignerModel model =
            read(() -> new DesignerModel(workspace, new SimpleBooleanProperty(true), failures::add));

    private Trial replayed(Runnable change) {
        act(change);
        await(
                "the replay",
                () -> model.inHand().isPresent() && !model.replaying().get());
        return read(() -> model.inHand().orElseThrow().trial());
    }

    private void choose(String start) {
        model.choose(model.design.get().orElseThrow().targets().stream()
                .filter(target -> target.describe(KeyStyle.TEXT).startsWith(start))
                .findFirst()
                .orElseThrow());
    }

    @Test
    void theRecommendationOpensWithItsFiguresAndEachRowTypeHasItsOwnRuleAndReads() {
        AccessIndex index = open(SmallLogs.threeRowTypes());
        Trial recommended = Objects.requireNonNull(
                Objects.requireNonNull(Advisor.advise(index, 10, Progress.NONE).recommendation())
                        .trial());

        Trial opened = replayed(() -> model.open(recommended.template()));
        assertThat(opened.template()).isEqualTo(recommended.template());
        assertThat(opened.effectiveNodes()).isEqualTo(recommended.effectiveNodes());

        assertThat(replayed(() -> choose("ticket#")).readCost(Query.ID_RANGE).isKnown())
                .isTrue();
        assertThat(model.text.get()).isEqualTo("{1}#{2|reverse}");
        Trial ofPings = replayed(() -> choose("ping#"));
        assertThat(ofPings.readCost(Query.ID_RANGE).isKnown()).isFalse();
        assertThat(ofPings.effectiveNodes()).isEqualTo(recommended.effectiveNodes());

        assertThat(replayed(model::reset).template()).hasToString("{when:ticket#} {1}#{2|reverse}");
    }

    @Test
    void itStartsOnTheRowTypeOfTheWorstFinding() {
        AccessIndex index = open(SmallLogs.threeRowTypes());
        Advice advice = Advisor.advise(index, 10, Progress.NONE);
        act(() -> workspace.advice().set(Optional.of(new Advised(index, advice))));
        BooleanProperty wanted = new SimpleBooleanProperty();
        DesignerModel opened = read(() -> new DesignerModel(workspace, wanted, failures::add));
        act(() -> wanted.set(true));
        await("the row types", () -> opened.target().isPresent());

        assertThat(read(() -> opened.target().orElseThrow().type().keys())
                        .contains(advice.findings().get(0).landmark().keys().from()))
                .isTrue();
    }

    @Test
    void aFixForAHotPrefixKeepsItsOwnReadCostsUntilItIsChanged() {
        AccessIndex index = open(SmallLogs.writes((write, time) ->
                "org" + (write % 2 == 0 ? 77 : 10 + write * 7 % 61) + "#" + time + "#till" + (100 + write * 11 % 199)));
        Trial fix = Objects.requireNonNull(Advisor.advise(index, 10, Progress.NONE)
                .findings()
                .get(0)
                .fixes()
                .get(0)
                .trial());
        Trial own = replayed(() -> model.open(fix));
        assertThat(own.effectiveNodes()).isEqualTo(fix.effectiveNodes());
        assertThat(read(model::fixWithOwnCosts).orElse(own).readCost()).isEqualTo(fix.readCost());

        replayed(() -> model.use("{3}#{1}#{2}"));
        assertThat(read(model::fixWithOwnCosts)).isEmpty();
    }

    @Test
    void aNameWorksOnceTheSchemaGivesItAndOnlyInItsRowType() {
        open(SmallLogs.threeRowTypes());
        await("the row types", () -> model.design.get().isPresent());
        act(() -> {
            choose("ping#");
            model.use("ping#{gate}#{at}");
        });
        assertThat(model.mistake.get().orElseThrow().problem()).contains("called gate", "timestamp, id");

        Trial trial = replayed(() -> workspace.chooseKeySchema("ping#<at>#<gate>", () -> {}, failures::add));
        assertThat(trial.example().after().toString()).startsWith("ping#gate");

        act(() -> {
            choose("member#");
            model.use("{gate}");
        });
        assertThat(model.mistake.get()).isPresent();
    }

    @Test
    void textWithAScopeIsTheTemplateForTheWholeTable() {
        open(SmallLogs.threeRowTypes());
        Trial trial = replayed(() -> model.use("{when:ping#} ping#{id}#{timestamp}"));
        assertThat(trial.unchangedKeys()).isZero();
        assertThat(model.target().orElseThrow().describe(KeyStyle.TEXT)).startsWith("ping#");
        assertThat(replayed(() -> model.edit(draft -> draft.removed(1))).mergedKeys())
                .isPositive();
        assertThat(model.text.get()).isEqualTo("ping#{id}");
    }

    @Test
    void aSoundTemplateIsReplayedAndKeptAndAMistakeLeavesItUp() {
        open(SmallLogs.timeFirst());
        await("the logged key", () -> model.text.get().equals("{1}#{2}"));

        act(() -> {
            model.use("{2}#{1}");
            model.keep();
        });
        await("the candidate", () -> !model.kept.isEmpty());
        assertThat(model.kept)
                .extracting(kept -> kept.trial().template())
                .containsExactly(KeyTemplate.parse("{2}#{1}"));

        act(() -> model.use("{2"));
        assertThat(model.mistake.get()).isPresent();
        assertThat(model.outcome.get()).isPresent();

        act(workspace::close);
        assertThat(model.kept).isEmpty();
        assertThat(model.outcome.get()).isEmpty();
    }

    @Test
    void aDesignIsScoredAgainstTheStateOfTheLogThatItWasReplayedOn() {
        AtomicInteger rounds = new AtomicInteger();
        AccessSource growing = (sinks, progress) -> {
            int hotFrom = rounds.getAndIncrement() == 0 ? Integer.MAX_VALUE : 10_000;
            return SmallLogs.of(sink -> IntStream.range(0, hotFrom > 10_000 ? 10_000 : 20_000)
                            .forEach(i -> sink.accept(TestLog.access(
                                    2L * i, Operation.READ, "user#" + (1_000 + (i < hotFrom ? i * 7 % 997 : 0))))))
                    .feed(sinks, progress);
        };
        Runnable grow = () -> workspace.refresh(Workspace.choose(
                growing,
                List.of(Path.of("live.csv")),
                Log.read(growing, LogFilter.ALL, Progress.NONE),
                "",
                Progress.NONE));
        act(grow);
        await("the row types", () -> model.target().isPresent());
        Trial trial = replayed(() -> model.use("{1}#{2|reverse}"));
        act(grow);

        assertThat(read(() -> workspace.index().orElseThrow().records())).isEqualTo(20_000);
        assertThat(trial.gain(read(() -> model.inHand().orElseThrow().asLogged()))
                        .orElseThrow())
                .isBetween(0.9, 1.1);
    }
}

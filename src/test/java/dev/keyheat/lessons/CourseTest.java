package dev.keyheat.lessons;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the built-in course to what it says, by replaying every design in it. */
class CourseTest {
    private static final Pack PACK = Pack.builtIn();
    private static final List<Question.Choice> CHOICES = PACK.questions().stream()
            .filter(Question.Choice.class::isInstance)
            .map(Question.Choice.class::cast)
            .toList();
    private static final Map<Exhibit, List<Outcome>> OUTCOMES = new ConcurrentHashMap<>();

    @BeforeAll
    static void replayEverything() {
        Lab lab = new Lab(1_000);
        Stream.concat(
                        PACK.lessons().stream()
                                .flatMap(lesson -> lesson.steps().stream())
                                .map(Step::exhibit),
                        PACK.questions().stream().map(CourseTest::exhibit))
                .toList()
                .parallelStream()
                .forEach(exhibit -> OUTCOMES.put(exhibit, lab.outcomes(exhibit, Progress.NONE)));
    }

    @Test
    void everyStoredOutcomeIsWhatTheReplayGives() {
        List<Outcome> all = OUTCOMES.values().stream().flatMap(List::stream).toList();
        assertThat(all.stream().flatMap(outcome -> outcome.brokenClaims().stream()))
                .isEmpty();
        assertThat(all.stream()
                        .mapToInt(outcome -> outcome.design().claims().size())
                        .sum())
                .isGreaterThan(200);
    }

    @Test
    void everyQuestionThatQuotesAFigureStoresAnOutcome() {
        for (Question.Choice question : CHOICES) {
            for (Question.Option option : question.options()) {
                if (option.reason().spans(List.of()).stream().anyMatch(span -> span.style() == Wording.Style.FIGURE)) {
                    List<Design> designs = option.design()
                            .map(List::of)
                            .orElse(exhibit(question).designs());
                    assertThat(designs)
                            .as(question.id())
                            .anyMatch(design -> !design.claims().isEmpty());
                }
            }
        }
    }

    @Test
    void whereTheReplayContradictsTheGuidesTheQuestionSaysSo() {
        List<Question.Choice> contradicted = CHOICES.stream()
                .filter(question -> outcomes(question).stream()
                        .anyMatch(
                                outcome -> outcome.design().taught().stream().anyMatch(claim -> !claim.holds(outcome))))
                .toList();
        assertThat(contradicted).allMatch(question -> question.difference().isPresent());
        assertThat(contradicted).extracting(Question::id).contains("reverse-first", "crawler");
    }

    @Test
    void aRightKeyBeatsEachWrongOneOnSomethingMeasuredOrTheQuestionExplains() {
        int compared = 0;
        for (Question.Choice question : CHOICES) {
            Optional<Design> right = question.options().get(question.answer()).design();
            boolean sameTraffic = exhibit(question).designs().stream()
                            .map(Design::workload)
                            .distinct()
                            .count()
                    == 1;
            if (sameTraffic
                    && right.isPresent()
                    && !right.get().claims().isEmpty()
                    && question.difference().isEmpty()) {
                Map<Boolean, List<Outcome>> sides = outcomes(question).stream()
                        .collect(Collectors.partitioningBy(
                                outcome -> outcome.design().equals(right.get())));
                assertThat(sides.get(false))
                        .as(question.id())
                        .allMatch(wrong -> beats(sides.get(true).get(0), wrong));
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(10);
    }

    @Test
    void everyFigureIsFilledInHoweverTheOptionsAreShuffled() {
        for (Question.Choice question : CHOICES) {
            Question.Choice posed = question.pose(new Random(7));
            for (Question.Option option : posed.options()) {
                assertThat(option.reason().text(outcomes(question))).doesNotContain("…", "unknown");
            }
        }
        PACK.lessons().stream()
                .flatMap(lesson -> lesson.steps().stream())
                .forEach(step -> assertThat(step.text().then(step.explanation()).text(OUTCOMES.get(step.exhibit())))
                        .doesNotContain("…", "unknown"));
    }

    @Test
    void aDesignKeepsTheLetterOfItsOption() {
        Question.Choice question = CHOICES.stream()
                .filter(some -> some.id().equals("fleet-key"))
                .findFirst()
                .orElseThrow();
        Random random = new Random(1);
        Set<Integer> places = new HashSet<>();
        for (int round = 0; round < 20; round++) {
            Question.Choice posed = question.pose(random);
            places.add(posed.answer());
            assertThat(exhibit(posed).designs().get(posed.answer()).label())
                    .isEqualTo(Question.Option.letter(posed.answer()) + "  vehicle_id#timestamp");
        }
        assertThat(places).containsExactlyInAnyOrder(0, 1, 2, 3);
    }

    @Test
    void lengthDoesNotGiveTheAnswerAway() {
        assertThat(CHOICES)
                .hasSizeGreaterThanOrEqualTo(40)
                .allMatch(question -> question.options().size() == 4);
        for (int sign : new int[] {1, -1}) {
            long standingOut = CHOICES.stream()
                    .filter(question -> question.options().stream()
                            .allMatch(option -> option.right()
                                    || sign * length(option)
                                            < sign * length(question.options().get(question.answer()))))
                    .count();
            assertThat(standingOut).as(sign > 0 ? "longest" : "shortest").isLessThanOrEqualTo(CHOICES.size() * 3L / 10);
        }
    }

    @Test
    void everyLessonAsksForAPredictionAndLetsTheStudentTry() {
        assertThat(PACK.lessons())
                .hasSize(9)
                .allSatisfy(lesson -> assertThat(lesson.steps())
                        .anyMatch(step -> step.prediction().isPresent())
                        .anyMatch(step -> !step.keysToTry().isEmpty()));
    }

    @Test
    void aPatternHasNewTrafficEachTimeAndStaysThatPattern() {
        Lab lab = new Lab(1);
        Random random = new Random(3);
        for (Question question : PACK.questions(Question.NameThePattern.class::isInstance)) {
            Exhibit first = exhibit(question.pose(random));
            Exhibit second = exhibit(question.pose(random));
            assertThat(first.designs().get(0).workload().scenario().seed())
                    .isNotEqualTo(second.designs().get(0).workload().scenario().seed());
            assertThat(lab.outcomes(first, Progress.NONE).get(0).brokenClaims()).isEmpty();
        }
    }

    private static boolean beats(Outcome right, Outcome wrong) {
        return right.run().replay().effectiveNodes().orElseThrow()
                        > 1.5 * wrong.run().replay().effectiveNodes().orElseThrow()
                || right.run().index().accesses(Operation.DELETE)
                        < wrong.run().index().accesses(Operation.DELETE)
                || right.costs().keySet().stream()
                        .anyMatch(read -> 2 * right.cost(read).requests()
                                        <= wrong.cost(read).requests()
                                || 2 * right.cost(read).rowsCrossed()
                                        <= wrong.cost(read).rowsCrossed())
                || right.run().rowsWritten() > 2 * wrong.run().rowsWritten();
    }

    private static int length(Question.Option option) {
        return option.text().text(List.of()).length();
    }

    private static List<Outcome> outcomes(Question question) {
        return OUTCOMES.get(exhibit(question));
    }

    private static Exhibit exhibit(Question question) {
        if (question instanceof Question.Choice choice) {
            return choice.exhibit().orElseThrow();
        }
        return question instanceof Question.NameThePattern pattern
                ? pattern.exhibit()
                : ((Question.Challenge) question).exhibit();
    }
}

package dev.keyheat.lessons;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScoresTest {
    private final List<Question> questions = IntStream.range(0, 6)
            .<Question>mapToObj(id -> new Question.Choice(
                    "q" + id, "", Wording.NONE, List.of(), Optional.empty(), false, Optional.empty()))
            .toList();
    private final Scores scores = Scores.NONE
            .with(questions.get(0), true)
            .with(questions.get(1), false)
            .with(questions.get(2), false)
            .with(questions.get(3), true)
            .with(questions.get(2), true);

    @Test
    void theLatestAnswerCounts() {
        assertThat(scores.tally(questions)).isEqualTo(new Scores.Tally(3, 1, 6));
    }

    @Test
    void aRoundTakesMissedQuestionsThenNewOnesThenTheLongestUnseen() {
        assertThat(draw(1)).containsExactly("q1");
        assertThat(draw(3)).containsExactlyInAnyOrder("q1", "q4", "q5");
        assertThat(draw(5)).containsExactlyInAnyOrder("q1", "q4", "q5", "q0", "q3");
        assertThat(draw(10)).hasSize(6);
    }

    private List<String> draw(int most) {
        return scores.draw(questions, most, new Random(1)).stream()
                .map(Question::id)
                .toList();
    }
}

package dev.keyheat.ui.learn;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BallotTest {
    @Test
    void aStudentsFirstPickCounts() {
        Ballot ballot = new Ballot(() -> false, 3, 1);
        ballot.pick(3);
        assertThat(ballot.revealed().getValue()).isFalse();

        ballot.pick(0);
        ballot.pick(1);
        assertThat(ballot.verdict()).isEqualTo("Not quite. The answer is B.");
    }

    @Test
    void aClassMayChangeItsVoteUntilTheAnswerIsRevealed() {
        Ballot ballot = new Ballot(() -> true, 3, 1);
        ballot.pick(0);
        ballot.pick(1);
        ballot.reveal();
        ballot.pick(2);

        assertThat(ballot.verdict()).isEqualTo("Right.");
    }
}

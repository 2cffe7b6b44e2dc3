package dev.keyheat.ui.learn;

import dev.keyheat.lessons.Question;
import java.util.function.BooleanSupplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The state of one question with options. While presenting, a pick is only a vote: the teacher reveals the answer. */
final class Ballot {
    static final int NO_PICK = -1;

    private final BooleanSupplier presenting;
    private final int options;
    private final int answer;
    private final ObjectProperty<Integer> picked = new SimpleObjectProperty<>(NO_PICK);
    private final BooleanProperty revealed = new SimpleBooleanProperty();

    Ballot(BooleanSupplier presenting, int options, int answer) {
        this.presenting = presenting;
        this.options = options;
        this.answer = answer;
    }

    void pick(int option) {
        if (option < options && !revealed.get()) {
            picked.set(option);
            revealed.set(!presenting.getAsBoolean());
        }
    }

    void reveal() {
        revealed.set(true);
    }

    ObservableValue<Integer> picked() {
        return picked;
    }

    ObservableValue<Boolean> revealed() {
        return revealed;
    }

    int answer() {
        return answer;
    }

    boolean isRight() {
        return picked.get() == answer;
    }

    /** A few words on how it went, once it is revealed. */
    String verdict() {
        return isRight()
                ? "Right."
                : (picked.get() == NO_PICK ? "The answer is " : "Not quite. The answer is ")
                        + Question.Option.letter(answer) + ".";
    }
}

package dev.keyheat.ui.learn;

import dev.keyheat.lessons.Question;
import dev.keyheat.lessons.Scores;
import dev.keyheat.ui.kit.Controls;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The end of a round: how many of its questions were answered rightly, in all and by topic. */
final class SummaryScreen implements Screen {
    private final Course course;
    private final List<Question> questions;
    private final Map<Question, Boolean> answers = new HashMap<>();
    private final VBox summary = new VBox();

    SummaryScreen(Course course, List<Question> questions) {
        this.course = course;
        this.questions = questions;
        summary.getStyleClass().addAll("screen", "centred");
    }

    void answered(Question question, boolean right) {
        answers.put(question, right);
    }

    @Override
    public String title() {
        return "How it went";
    }

    @Override
    public Node node() {
        return summary;
    }

    @Override
    public Optional<Node> enter() {
        long right = answers.values().stream().filter(Boolean::booleanValue).count();
        String sequel = course.isPresenting()
                ? "Nothing is scored while you present."
                : right == questions.size() ? "None missed." : "The questions that you missed will come back.";
        VBox topics = new VBox();
        topics.getStyleClass().add("summary-topics");
        for (String topic : course.pack().topics()) {
            List<Question> asked = questions.stream()
                    .filter(question -> question.topic().equals(topic))
                    .toList();
            int got = (int) asked.stream()
                    .filter(question -> answers.getOrDefault(question, false))
                    .count();
            if (!asked.isEmpty()) {
                topics.getChildren().add(ScoreLine.of(topic, new Scores.Tally(got, asked.size() - got, asked.size())));
            }
        }
        summary.getChildren()
                .setAll(
                        Controls.label(right + " of " + questions.size() + " right", "grand"),
                        Controls.label(sequel),
                        topics);
        return Optional.empty();
    }
}

package dev.keyheat.ui.learn;

import dev.keyheat.lessons.Question;
import dev.keyheat.lessons.Scores;
import dev.keyheat.ui.kit.Controls;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** A round of practice as a page: its questions, and then how it went. */
final class RoundPage implements Screen {
    private static final int MOST_QUESTIONS = 10;

    private final Course course;
    private final List<Question> questions;
    private final Map<Question, Boolean> answers = new HashMap<>();
    private final VBox summary = new VBox();

    private RoundPage(Course course, List<Question> questions) {
        this.course = course;
        this.questions = questions;
        summary.getStyleClass().addAll("screen", "centred");
    }

    /** Draws a round from some questions, of which there is at least one. */
    static void open(Course course, String title, List<Question> pool) {
        Random random = new Random();
        Scores scores = course.isPresenting() ? Scores.NONE : course.scores().getValue();
        RoundPage round = new RoundPage(course, scores.draw(pool, MOST_QUESTIONS, random));
        Slate slate = new Slate(course.shell());
        List<Screen> screens = new ArrayList<>();
        round.questions.forEach(question -> screens.add(round.screen(question, slate, random)));
        screens.add(round);
        new DeckView(screens, "Finish", course.shell().pages()::close).open(slate, title, slate.presentButton());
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

    private Screen screen(Question question, Slate slate, Random random) {
        Consumer<Boolean> onAnswer = right -> {
            answers.put(question, right);
            course.answered(question, right);
        };
        // The topic would often give the answer away.
        String title = "Question " + (questions.indexOf(question) + 1) + " of " + questions.size();
        Question.Posed posed = question.pose(random);
        return posed instanceof Question.Choice choice
                ? new ChoiceScreen(course, slate, title, choice, onAnswer)
                : new ChallengeScreen(course, slate, (Question.Challenge) posed, onAnswer);
    }
}

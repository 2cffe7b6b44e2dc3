package dev.keyheat.ui.learn;

import dev.keyheat.lessons.Lesson;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The end of a lesson: the rule, and where exam guides and the documentation differ on it. */
final class RuleScreen implements Screen {
    private final Course course;
    private final Lesson lesson;
    private final VBox root = new VBox();

    RuleScreen(Course course, Lesson lesson) {
        this.course = course;
        this.lesson = lesson;
        root.getStyleClass().addAll("screen", "centred");
        root.getChildren().add(Words.of(lesson.rule(), "rule"));
        lesson.differences().forEach(difference -> root.getChildren().add(Words.difference(difference)));
    }

    @Override
    public String title() {
        return "The rule to remember";
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public Optional<Node> enter() {
        course.finished(lesson);
        return Optional.empty();
    }
}

package dev.keyheat.ui.learn;

import atlantafx.base.theme.Styles;
import dev.keyheat.lessons.Lesson;
import dev.keyheat.lessons.Pack;
import dev.keyheat.lessons.Question;
import dev.keyheat.lessons.Scores;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.kit.PaintedPane;
import dev.keyheat.ui.kit.internal.EvenCaption;
import dev.keyheat.ui.shell.Shell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A pack's first page: its lessons with a picture each, the ways to practise, and the score by topic. */
final class HomeView {
    private static final int LESSONS_A_ROW = 4;

    /** A projector's large text leaves room only for the names of lessons and topics, so many in a row. */
    private static final int NAMES_A_ROW = 2;

    private final Course course;
    private final Pack pack;
    private final Slate slate;
    private final List<EvenCaption> captions = new ArrayList<>();
    private final List<Job> thumbnails = new ArrayList<>();
    private Subscription arranging = Subscription.EMPTY;

    @FXML
    private Node lessonsSection;

    @FXML
    private GridPane lessons;

    @FXML
    private Node practiceSection;

    @FXML
    private Button exam;

    @FXML
    private GridPane rounds;

    @FXML
    private Label topicsTitle;

    @FXML
    private GridPane topics;

    @FXML
    private Label notice;

    private HomeView(Course course) {
        this.course = course;
        pack = course.pack();
        slate = new Slate(course.shell());
    }

    static void open(Shell shell, Pack pack) {
        shell.pages().closeAll();
        HomeView home = new HomeView(new Course(shell, pack));
        home.slate.open(
                pack.title(),
                Fxml.load(home),
                home::carryOn,
                () -> {},
                home::close,
                home.forgetButton(),
                home.printButton(),
                home.slate.presentButton());
        (pack.lessons().isEmpty() ? home.rounds : home.lessons)
                .getChildren().stream().findFirst().ifPresent(Node::requestFocus);
    }

    @FXML
    void initialize() {
        Controls.show(lessonsSection, !pack.lessons().isEmpty());
        Controls.show(practiceSection, !pack.questions().isEmpty());
        notice.setText(pack.notice());
        Controls.show(exam, ExamStartView.isOfferedFor(pack));
        course.exams()
                .attempts()
                .subscribe(
                        attempts -> exam.setText(attempts.unfinished() == null ? "Mock exam" : "Mock exam (paused)"));
        List<PaintedPane> pictures = new ArrayList<>();
        for (Lesson lesson : pack.lessons()) {
            PaintedPane picture = new PaintedPane();
            lessons.getChildren().add(card(lesson, pictures.size() + 1, picture));
            pictures.add(picture);
        }
        paintFrom(0, pictures);
        addRound("Mixed round", "Questions from every topic, missed ones first", question -> true);
        addRound(
                "Missed",
                "The questions that you last got wrong",
                question -> course.scores().getValue().missed(question));
        addRound("Name the pattern", "Say what a new heatmap shows", Question.NameThePattern.class::isInstance);
        addRound("Write a key", "Design a key, and have it marked", Question.Challenge.class::isInstance);
        pack.topics().forEach(this::addTopic);
        arranging = course.presenting().subscribe(presenting -> {
            arrange(lessons, presenting ? NAMES_A_ROW : LESSONS_A_ROW);
            arrange(topics, presenting ? NAMES_A_ROW : 1);
            topicsTitle.setText(presenting ? "By topic" : "Your score by topic");
        });
    }

    private static void arrange(GridPane grid, int columns) {
        ColumnConstraints column = new ColumnConstraints();
        column.setPercentWidth(100.0 / columns);
        grid.getColumnConstraints().setAll(Collections.nCopies(columns, column));
        for (int at = 0; at < grid.getChildren().size(); at++) {
            GridPane.setConstraints(grid.getChildren().get(at), at % columns, at / columns);
        }
    }

    @FXML
    void openExam() {
        ExamStartView.open(course);
    }

    /** A clicker's way in: the first lesson that is not finished, or else a round. */
    private void carryOn() {
        pack.lessons().stream()
                .filter(lesson ->
                        course.isPresenting() || !course.scores().getValue().hasFinished(lesson))
                .findFirst()
                .ifPresentOrElse(
                        lesson -> LessonPage.open(course, lesson), () -> practise("Mixed round", question -> true));
    }

    private void close() {
        arranging.unsubscribe();
        thumbnails.forEach(Job::cancel);
        course.lab().close();
    }

    private Node card(Lesson lesson, int number, PaintedPane picture) {
        picture.getStyleClass().add("lesson-picture");
        Cover.showPlaceholderIn(picture);
        VBox.setVgrow(picture, Priority.ALWAYS);
        Label title = Controls.paragraph("", "subheading");
        Node summary = Controls.showWhile(
                Controls.paragraph(lesson.summary(), "summary"),
                course.presenting().not());
        VBox card = Card.of(
                new VBox(
                        Controls.showWhile(picture, course.presenting().not()),
                        new EvenCaption(captions, title, summary)),
                lesson.title(),
                lesson.summary().isEmpty() ? "Start this lesson" : lesson.summary(),
                () -> LessonPage.open(course, lesson));
        course.scores()
                .subscribe(scores ->
                        title.setText(number + ". " + lesson.title() + (scores.hasFinished(lesson) ? "  ✓" : "")));

        card.setId("lesson-" + number);
        card.getStyleClass().add("lesson-card");
        GridPane.setVgrow(card, Priority.ALWAYS);
        return card;
    }

    /** One after another, so that a lesson that is opened meanwhile does not wait for them all. */
    private void paintFrom(int position, List<PaintedPane> pictures) {
        if (position < pictures.size()) {
            Job job = new Job(failure -> paintFrom(position + 1, pictures));
            thumbnails.add(job);
            job.start(progress -> Cover.of(pack.lessons().get(position), course.lab(), progress), cover -> {
                cover.showIn(pictures.get(position), slate.look());
                paintFrom(position + 1, pictures);
            });
        }
    }

    private void addRound(String title, String description, Predicate<Question> wanted) {
        Button button = Controls.button(title, description, () -> practise(title, wanted));
        button.getStyleClass().add("round-button");
        int place = rounds.getChildren().size();

        course.scores()
                .subscribe(scores -> button.setDisable(pack.questions(wanted).isEmpty()));
        rounds.add(button, place % 2, place / 2);
    }

    private void addTopic(String topic) {
        Predicate<Question> wanted = question -> question.topic().equals(topic);
        StackPane card = Card.of(new StackPane(), topic, "Practise this topic", () -> practise(topic, wanted));
        card.getStyleClass().add("topic-card");
        course.scores().subscribe(scores -> {
            Scores.Tally tally = scores.tally(pack.questions(wanted));
            card.getChildren()
                    .setAll(
                            Controls.showWhile(
                                    ScoreLine.of(topic, tally),
                                    course.presenting().not()),
                            Controls.showWhile(Controls.paragraph(topic), course.presenting()));
            card.setAccessibleText(topic + ": " + ScoreLine.describe(tally));
        });
        topics.getChildren().add(card);
    }

    private void practise(String title, Predicate<Question> wanted) {
        List<Question> pool = pack.questions(wanted);
        if (!pool.isEmpty()) {
            RoundPage.open(course, title, pool);
        }
    }

    private Button printButton() {
        Button print = Controls.button(
                "Worksheets and quizzes",
                "Save pages to print, with separate answer sheets",
                () -> PrintView.open(course));
        print.setGraphic(new FontIcon(Feather.PRINTER));
        Controls.show(print, !pack.lessons().isEmpty() || ExamStartView.isOfferedFor(pack));
        return print;
    }

    /** It asks once more by changing its word, since scores cannot be brought back. */
    private Button forgetButton() {
        BooleanProperty armed = new SimpleBooleanProperty();
        Button forget =
                Controls.button("Reset scores", "Forget this pack's scores, exam results and finished lessons", () -> {
                    if (armed.get()) {
                        course.forgetScores();
                    }
                    armed.set(!armed.get());
                });
        forget.getStyleClass().add(Styles.FLAT);
        forget.textProperty().bind(armed.map(sure -> sure ? "Press again to reset" : "Reset scores"));
        forget.focusedProperty().subscribe(() -> armed.set(false));
        forget.disableProperty().bind(course.scores().map(Scores.NONE::equals));
        return forget;
    }
}

package dev.keyheat.ui.learn;

import dev.keyheat.export.Handout;
import dev.keyheat.export.OutputFile;
import dev.keyheat.lessons.Lesson;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.shell.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A lesson as a page: its steps, its rule, and its handout. */
final class LessonPage {
    private LessonPage() {}

    static void open(Course course, Lesson lesson) {
        Slate slate = new Slate(course.shell());
        List<Screen> screens = new ArrayList<>();
        lesson.steps().forEach(step -> screens.add(new StepScreen(course, slate, step)));
        screens.add(new RuleScreen(course, slate, lesson));
        List<Lesson> lessons = course.pack().lessons();
        int number = lessons.indexOf(lesson) + 1;
        Runnable afterwards = () -> {
            course.shell().pages().close();
            if (number < lessons.size()) {
                open(course, lessons.get(number));
            }
        };
        Job writing = course.job();
        Button handout = Controls.button(
                "Handout…", "Save this lesson as a page to print", () -> saveHandout(course, lesson, writing));
        handout.setGraphic(new FontIcon(Feather.PRINTER));
        handout.disableProperty().bind(writing.running());
        new DeckView(screens, number < lessons.size() ? "Next lesson" : "Finish", afterwards)
                .open(slate, number + ". " + lesson.title(), handout, slate.presentButton());
    }

    private static void saveHandout(Course course, Lesson lesson, Job writing) {
        Shell shell = course.shell();
        String name = lesson.id().replaceAll("[^\\p{L}\\p{N}]+", "-") + "-handout.html";
        shell.dialogs().chooseDestination("Save the handout", name).ifPresent(file -> {
            List<Path> inputs = shell.workspace().inputs();
            writing.start(
                    progress -> {
                        OutputFile.at(file, inputs)
                                .write(out -> Handout.write(course.pack(), lesson, course.lab(), out, progress));
                        return file;
                    },
                    saved -> shell.tell("Saved " + saved));
        });
    }
}

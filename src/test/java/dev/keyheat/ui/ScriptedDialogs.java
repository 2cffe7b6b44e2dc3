package dev.keyheat.ui;

import dev.keyheat.ui.kit.Dialogs;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Dialogs that a test answers beforehand. A chooser with no answer left is cancelled. */
public final class ScriptedDialogs implements Dialogs {
    private final Queue<Path> answers = new ConcurrentLinkedQueue<>();
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();

    /** What the next chooser returns. */
    public void answer(Path path) {
        answers.add(path);
    }

    /** The failures shown so far. A test takes out those that it expects; any that are left fail it. */
    public Queue<Throwable> failures() {
        return failures;
    }

    @Override
    public List<Path> chooseFiles(String title) {
        return chooseFolder(title).stream().toList();
    }

    @Override
    public Optional<Path> chooseFile(String title, String extension) {
        return chooseFolder(title);
    }

    @Override
    public Optional<Path> chooseFolder(String title) {
        return Optional.ofNullable(answers.poll());
    }

    @Override
    public Optional<Path> chooseDestination(String title, String suggestedName) {
        return chooseFolder(title);
    }

    @Override
    public void failure(Throwable failure) {
        failures.add(failure);
    }
}

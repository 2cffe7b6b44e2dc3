package dev.keyheat.ui.follow;

import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.util.Duration;

/** A wait between two steps, which is longer after slow work. */
final class Pause {
    /** Work that grows with the log gets at most a third of the time, so that the advice and the user get the rest. */
    private static final double REST_PER_WORK = 2;

    private final PauseTransition timer = new PauseTransition();
    private long restEndNanos = System.nanoTime();

    /** Notes that work which took so long has just ended. */
    void restAfter(Duration work) {
        restEndNanos = System.nanoTime() + (long) (REST_PER_WORK * work.toMillis() * 1e6);
    }

    /** Runs an action after some time, and not before the rest is over. */
    void start(Duration least, Runnable action) {
        double restMillis = (double) (restEndNanos - System.nanoTime()) / 1e6;
        timer.setDuration(Duration.millis(Math.max(least.toMillis(), restMillis)));
        timer.setOnFinished(event -> action.run());
        timer.playFromStart();
    }

    boolean isRunning() {
        return timer.getStatus() == Animation.Status.RUNNING;
    }

    void stop() {
        timer.stop();
    }
}

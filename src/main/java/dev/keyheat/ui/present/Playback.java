package dev.keyheat.ui.present;

import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.KeyValue;
import javafx.animation.Timeline;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;

/** Where a play is, from 0 to 1, and the ways to move it. */
public final class Playback {
    private static final int STEPS = 4;
    private static final Duration WHOLE = Duration.seconds(20);
    private static final Duration STEP = Duration.seconds(2.5);

    private final DoubleProperty position = new SimpleDoubleProperty(1);
    private final BooleanProperty playing = new SimpleBooleanProperty();
    private final Timeline motion = new Timeline(30);
    private double target = 1;

    Playback() {
        playing.bind(motion.statusProperty().isEqualTo(Animation.Status.RUNNING));
    }

    public ObservableValue<Number> position() {
        return position;
    }

    public ObservableValue<Boolean> playing() {
        return playing;
    }

    /** Plays to the end; from the end, plays again. */
    public void play() {
        if (position.get() == 1) {
            jumpTo(0);
        }
        glide(1, WHOLE.multiply(1 - position.get()));
    }

    public void pause() {
        jumpTo(position.get());
    }

    public void playOrPause() {
        if (playing.get()) {
            pause();
        } else {
            play();
        }
    }

    public void jumpTo(double place) {
        motion.stop();
        target = place;
        position.set(place);
    }

    /** Plays the next quarter, or finishes at once what is playing. Returns false if the play was already over. */
    public boolean stepOn() {
        if (position.get() == 1) {
            return false;
        } else if (playing.get()) {
            jumpTo(target);
        } else {
            glide(Math.min(1, (Math.floor(position.get() * STEPS) + 1) / STEPS), STEP);
        }
        return true;
    }

    /** Goes back to the last quarter. Returns false if the play was at its start. */
    public boolean stepBack() {
        double before = position.get();
        jumpTo(Math.max(0, (Math.ceil(before * STEPS) - 1) / STEPS));
        return before > 0;
    }

    private void glide(double to, Duration duration) {
        motion.stop();
        target = to;
        motion.getKeyFrames().setAll(new KeyFrame(duration, new KeyValue(position, to)));
        motion.playFromStart();
    }
}

package dev.keyheat.simulate;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** One run of a scenario's traffic: which entity does what and when, in time order, whatever the row key. */
final class Simulation {
    @FunctionalInterface
    interface Listener {
        /** Takes one request, and says whether to go on. */
        boolean request(Traffic stream, int entity, long time);
    }

    private static final int REQUESTS_A_REPORT = 1 << 12;

    private final Scenario scenario;
    private final List<Schedule> schedules = new ArrayList<>();

    Simulation(Scenario scenario) {
        this.scenario = scenario;
        AtomicInteger population = new AtomicInteger(scenario.entities());
        for (Traffic stream : scenario.traffic()) {
            Dice dice = new Dice(Dice.hash(scenario.seed(), schedules.size()));
            schedules.add(new Schedule(stream, new Picker(scenario, stream, population, dice), dice));
        }
    }

    /** Plays the requests that come before a time. */
    void run(Listener listener, long until, Progress progress) {
        TimeRange whole = scenario.time();
        for (long played = 0; ; played++) {
            Schedule next = schedules.get(0);
            for (Schedule schedule : schedules) {
                next = schedule.time() < next.time() ? schedule : next;
            }
            if (next.time() >= until - whole.start()) {
                return;
            } else if (played % REQUESTS_A_REPORT == 0) {
                progress.check();
                progress.report("Simulating " + scenario.title(), next.time(), whole.length());
            }
            if (!listener.request(next.stream(), next.entity(), whole.start() + next.time())) {
                return;
            }
            next.advance();
        }
    }
}

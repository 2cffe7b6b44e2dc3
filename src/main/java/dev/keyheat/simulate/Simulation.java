package dev.keyheat.simulate;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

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
    private final IdentityHashMap<Schedule, Listener> listeners = new IdentityHashMap<>();

    /** Each row type has entities of its own, and so a listener of its own. */
    Simulation(Scenario scenario, Function<Scenario, Listener> listenerFor) {
        this.scenario = scenario;
        for (Scenario rowType : scenario.rowTypes()) {
            AtomicInteger population = new AtomicInteger(rowType.entities());
            List<Schedule> own = new ArrayList<>();
            for (Traffic stream : rowType.traffic()) {
                Dice dice = new Dice(Dice.hash(scenario.seed(), schedules.size() + own.size()));
                own.add(new Schedule(stream, new Picker(rowType, stream, population, dice), dice));
            }
            Listener listener = listenerFor.apply(rowType);
            own.forEach(schedule -> listeners.put(schedule, listener));
            schedules.addAll(own);
        }
    }

    /** Plays the requests that come before a time. */
    void run(long until, Progress progress) {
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
            Listener listener = Objects.requireNonNull(listeners.get(next));
            if (!listener.request(next.stream(), next.entity(), whole.start() + next.time())) {
                return;
            }
            next.advance();
        }
    }
}

package dev.keyheat.simulate;

/** When one stream's next request comes, in milliseconds since the start. */
final class Schedule {
    private static final long OVER = Long.MAX_VALUE;

    private final Traffic stream;
    private final Picker picker;
    private final Dice dice;
    private long round;
    private int turn = -1;
    private double exactTime;
    private long time;

    Schedule(Traffic stream, Picker picker, Dice dice) {
        this.stream = stream;
        this.picker = picker;
        this.dice = dice;
        exactTime = (double) stream.active().start();
        advance();
    }

    Traffic stream() {
        return stream;
    }

    long time() {
        return time;
    }

    /** Whom the next request is for. Ask once, when its time has come. */
    int entity() {
        return stream.timing() instanceof Traffic.Arrivals arrivals ? picker.pick(arrivals) : picker.inTurn(turn);
    }

    void advance() {
        long next = stream.timing() instanceof Traffic.Rounds rounds
                ? nextTurn(rounds)
                : nextArrival((Traffic.Arrivals) stream.timing());
        time = next < stream.active().end() ? next : OVER;
    }

    private long nextTurn(Traffic.Rounds rounds) {
        if (++turn == picker.turns()) {
            turn = 0;
            round++;
        }
        return stream.active().start() + round * rounds.every() + turn * rounds.every() / picker.turns();
    }

    /** Draws at the highest rate that holds until a burst next starts or ends, and thins by the rhythm. */
    private long nextArrival(Traffic.Arrivals arrivals) {
        Traffic.Rhythm rhythm = arrivals.rhythm();
        while (exactTime < (double) stream.active().end()) {
            long now = (long) exactTime;
            double highest = arrivals.rate() / 1_000 * (1 + rhythm.swing());
            long change = stream.active().end();
            for (Traffic.Burst burst : arrivals.bursts()) {
                highest *= burst.holds(now) ? burst.times() : 1;
                change = Math.min(change, burst.nextChange(now));
            }
            exactTime = highest == 0 ? (double) change : Math.min((double) change, exactTime + dice.gap() / highest);
            if (exactTime < (double) change
                    && dice.fraction() * (1 + rhythm.swing()) < rhythm.factor((long) exactTime)) {
                return (long) exactTime;
            }
        }
        return OVER;
    }
}

package dev.keyheat.simulate;

import java.util.Arrays;

/** When each entity was last written. Those that a scenario starts with count as written at its start. */
final class LatestWrites {
    private final long start;
    private long[] sinceStart = {};

    LatestWrites(long start) {
        this.start = start;
    }

    long of(int entity) {
        return entity < sinceStart.length ? start + sinceStart[entity] : start;
    }

    void note(int entity, long time) {
        if (entity >= sinceStart.length) {
            sinceStart = Arrays.copyOf(sinceStart, entity + entity / 2 + 16);
        }
        sinceStart[entity] = time - start;
    }
}

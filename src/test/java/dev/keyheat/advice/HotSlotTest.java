package dev.keyheat.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Store;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.Rekeyed;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HotSlotTest {
    private final Random random = new Random(1);

    private AccessIndex redis(IntFunction<String> key) {
        return Logs.of(12_000, i -> Logs.read(i, key.apply(i))).withStore(Store.REDIS);
    }

    private String id() {
        return Integer.toHexString(0x1000_0000 + random.nextInt(1_500) * 104_729);
    }

    private String found(IntFunction<String> key) {
        return DiagnosisTest.describe(Advisor.diagnose(redis(key), 10, Progress.NONE));
    }

    /** The keys under the recommended template, which must spread the load. */
    private static List<String> fixedKeys(AccessIndex index) {
        Trial trial = Advisor.advise(index, 10, Progress.NONE).recommendation().trial();
        assertThat(trial.effectiveNodes().orElseThrow()).isGreaterThan(7.5);
        assertThat(trial.mergedKeys()).isZero();
        try (Rekeyed rekeyed = Rekeyed.of(index, trial.template(), Progress.NONE)) {
            return IntStream.range(0, rekeyed.index().keys())
                    .mapToObj(rank -> rekeyed.index().key(rank).toString())
                    .toList();
        }
    }

    @Test
    void findsTagsThatHoldTheClusterBack() {
        assertThat(found(i -> "{shop}:session:" + id())).isEqualTo("hotspot hot-slot!");
        assertThat(found(i -> "cart:{" + List.of("eu", "us", "ap").get(i % 3) + "}:" + id()))
                .isEqualTo("hotspot hot-slot!");
        assertThat(found(i -> "hits:{" + i / 1_000 + "}:" + id())).isEqualTo("hotspot hot-slot!");
        assertThat(found(i -> (i % 7 == 0 ? "{shop}:" : "page:") + id())).isEqualTo("healthy hot-slot?");
    }

    @Test
    void aTagForEachEntityAnEmptyTagAndOneHotKeyAreNoHotSlot() {
        assertThat(found(i -> "{" + id() + "}:" + (i % 2 == 0 ? "cart" : "prefs")))
                .isEqualTo("healthy");
        assertThat(found(i -> "{}:session:" + id())).isEqualTo("healthy");
        assertThat(found(i -> i % 2 == 0 ? "{top}:scores" : "user:" + id())).isEqualTo("hotspot hot-row!");
    }

    @Test
    void bracesMeanNothingToOtherStores() {
        AccessIndex index = redis(i -> "{shop}:session:" + id()).withStore(Store.HASHED);

        assertThat(Advisor.diagnose(index, 10, Progress.NONE).findings()).isEmpty();
    }

    @Test
    void theTagMovesToTheIdAndOtherTagsStay() {
        AccessIndex index = redis(i -> switch (i % 3) {
            case 0 -> "{shop}:session:" + id();
            case 1 -> "{shop}:user:" + id() + ":" + (i % 2 == 0 ? "cart" : "prefs");
            default -> "feed:{" + id() + "}";
        });

        assertThat(fixedKeys(index))
                .allMatch(key -> key.matches("shop:session:\\{\\w+}|shop:user:\\{\\w+}:(cart|prefs)|feed:\\{\\w+}"));
    }

    @Test
    void whereSeveralTenantsAreCrowdedAllTheirKeysChangeAlike() {
        assertThat(fixedKeys(redis(i -> "{t" + (i % 3 < 2 ? i % 3 : 2 + random.nextInt(60)) + "}:cart:" + id())))
                .allMatch(key -> key.matches("t\\d+:cart:\\{\\w+}"));
    }

    @Test
    void soDoThoseOfSeveralSortsOfKey() {
        assertThat(fixedKeys(redis(i -> "{t" + (i % 3 < 2 ? i % 3 : 2 + random.nextInt(60)) + "}:"
                        + List.of("cart", "user", "order").get(random.nextInt(3)) + ":" + id())))
                .allMatch(key -> key.matches("t\\d+:[a-z]+:\\{\\w+}"));
    }

    @Test
    void aTagAfterTheIdIsDropped() {
        assertThat(fixedKeys(redis(i -> "session:" + id() + ":{shop}")))
                .allMatch(key -> key.matches("session:\\w+:shop"));
    }
}

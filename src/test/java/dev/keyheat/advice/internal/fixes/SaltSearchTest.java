package dev.keyheat.advice.internal.fixes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class SaltSearchTest {
    @Test
    void findsTheFewestBucketsThatDoWhereverTheyLieBetweenItsSteps() {
        for (int fewest = 8; fewest <= 40; fewest++) {
            int needed = fewest;
            IntFunction<Score> scores = buckets -> new Score(buckets >= needed ? 0.85 : 0.7, 1, 0, 0, 0);
            SaltSearch search = new SaltSearch(1, 10);
            assertThat(search.confirm(search.fewest(scores), scores, new Score(0.1, 1, 20, 0, 0)))
                    .isEqualTo(fewest);
        }
    }
}

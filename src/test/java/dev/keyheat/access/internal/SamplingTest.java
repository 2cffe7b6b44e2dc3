package dev.keyheat.access.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SamplingTest {
    @Test
    void aQuantileIsTheValueThatSortingPutsThere() {
        SplittableRandom random = new SplittableRandom(1);
        double[] odd = {Double.NaN, Double.NEGATIVE_INFINITY, -0.0, 0.0};
        for (int round = 0; round < 300; round++) {
            int different = 1 + random.nextInt(200);
            assertQuantiles(DoubleStream.generate(
                            () -> random.nextInt(20) == 0 ? odd[random.nextInt(odd.length)] : random.nextInt(different))
                    .limit(1 + random.nextInt(300))
                    .toArray());
        }
    }

    @Test
    void soItIsWhereTheMiddleValueIsAlwaysTheLargest() {
        assertQuantiles(IntStream.range(0, 5_000)
                .mapToDouble(at -> Math.min(at, 5_000 - at))
                .toArray());
    }

    @Test
    void noValuesGiveZero() {
        assertThat(Sampling.median(DoubleStream.empty())).isZero();
    }

    private static void assertQuantiles(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        for (double part : new double[] {0, 0.03, 0.5, 0.75, 1}) {
            Double expected = sorted[Math.min(sorted.length - 1, (int) (part * sorted.length))];
            assertThat((Object) Sampling.quantile(Arrays.stream(values), part)).isEqualTo(expected);
        }
    }
}

package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

/** What is bright inside something else that is bright gets a word of its own. */
class ShapesInShapesTest {
    private static final int ACCESSES = 60_000;
    private static final int USERS = 4_000;
    private static final long DAY = 86_400_000;
    private static final long SPAN = 4 * DAY;

    private static long at(int i) {
        return SPAN * i / ACCESSES;
    }

    private static String daily(int i, int user) {
        return (20_250_115 + (at(i) + 10 * DAY / 24) / DAY) + "#u" + padded(user, 4);
    }

    private static List<Finding> findings(Kind kind, IntFunction<Access> access) {
        try (AccessIndex index = Logs.of(ACCESSES, access)) {
            return Advisor.diagnose(index, 10, Progress.NONE).findings().stream()
                    .filter(finding -> finding.kind() == kind)
                    .toList();
        }
    }

    @Test
    void aRangeThatIsHammeredOnOneStepOfAStaircaseIsNamedWithItsTimes() {
        IntPredicate hammering = i -> i % 3 == 0 && i >= 12_000 && i < 18_000;

        assertThat(findings(
                        Kind.HOT_RANGE,
                        i -> hammering.test(i)
                                ? read(at(i), daily(i, 700 + any(i, 80)))
                                : write(at(i), daily(i, any(i, USERS)))))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.summary().toString())
                            .contains("the 80 rows from \"20250116#u0700\" to \"20250116#u0779\"");
                    assertThat(finding.extent().time().start())
                            .isCloseTo(TestLog.START + at(12_000), within(SPAN / 100));
                    assertThat(finding.extent().time().end()).isCloseTo(TestLog.START + at(18_000), within(SPAN / 100));
                });
    }

    @Test
    void theSameRowsOnEveryStepAreOneFinding() {
        assertThat(findings(Kind.HOT_RANGE, i -> write(at(i), daily(i, i % 5 == 0 ? 700 + any(i, 80) : any(i, USERS)))))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.summary().toString())
                            .containsPattern("and the same rows under [34] other values of the time");
                    assertThat(finding.impact().share()).isCloseTo(0.2 + 0.8 * 80 / USERS, within(0.01));
                });
    }

    @Test
    void aPlainStaircaseHasNoRangeAndNorHasATailWhoseNewestRowsAreTheBusiest() {
        assertThat(findings(Kind.HOT_RANGE, i -> write(at(i), daily(i, any(i, USERS)))))
                .isEmpty();
        assertThat(findings(
                        Kind.HOT_RANGE,
                        i -> i % 4 == 0
                                ? write(i, padded(50_000 + i / 4, 7))
                                : read(i, padded(50_000 + i / 4 - any(i, 1 + any(-i, 1 + any(7L * i, 3_000))), 7))))
                .isEmpty();
    }

    @Test
    void theLineAcrossABrightRowTypeIsNamed() {
        assertThat(findings(
                        Kind.HOT_RANGE,
                        i -> i % 2 == 0
                                ? write(i, "log#" + hex(mix(i), 10))
                                : read(i, "price#" + padded(i % 50 == 1 ? 7 : any(i, 300), 3))))
                .singleElement()
                .satisfies(finding -> assertThat(finding.summary().toString())
                        .containsPattern("The busiest, \"price#007\", takes 2[.\\d]*% of the load by itself"));
    }

    @Test
    void aRangeThatFillsASubnetIsNamedByIt() {
        assertThat(findings(
                        Kind.HOT_RANGE,
                        i -> read(
                                i,
                                "ip:"
                                        + (i % 3 == 0
                                                ? "198.51.100." + any(i, 256)
                                                : any(i, 200) + ".7." + any(-i, 9) + "." + any(3L * i, 9)))))
                .singleElement()
                .satisfies(finding ->
                        assertThat(finding.summary().toString()).contains("the 256 rows under \"ip:198.51.100.\""));
    }

    @Test
    void aSweepThatComesBackSaysHowOften() {
        IntUnaryOperator step = i -> i % 30_000 - 6_000;

        assertThat(findings(
                        Kind.SWEEP,
                        i -> read(
                                i,
                                "u"
                                        + padded(
                                                i % 2 == 0 && step.applyAsInt(i) >= 0 && step.applyAsInt(i) < 2 * USERS
                                                        ? step.applyAsInt(i) / 2
                                                        : any(i, USERS),
                                                4))))
                .singleElement()
                .satisfies(finding -> assertThat(finding.summary().toString())
                        .containsPattern("It runs twice, for about [78][.\\d]* s each"));
    }
}

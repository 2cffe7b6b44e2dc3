package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import java.util.Locale;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables that have a salt, and are hot all the same. */
class IdleSaltsTest {
    private static final int ACCESSES = 20_000;
    private static final String OF_THE_PREFIX =
            "Segment 1 looks like a salt or a hash, but it follows from segment 2 alone";

    private static String summary(IntFunction<String> key) {
        return Logs.diagnose(ACCESSES, i -> write(i, key.apply(i)))
                .findings()
                .get(0)
                .summary()
                .toString();
    }

    private static String ofATenant(int i, IntFunction<String> lead) {
        int tenant = i % 2 == 0 ? 0 : any(i, 300);
        return lead.apply(tenant) + "|org" + padded(tenant, 3) + "|" + (TestLog.START + i);
    }

    private static String ofADevice(int i, IntFunction<String> end) {
        int device = any(i, 600);
        return (TestLog.START + i) + "#dev" + padded(device, 3) + "#" + end.apply(device);
    }

    @Test
    void aSaltOrADigestOfTheTenantAloneIsNamed() {
        assertThat(summary(i -> ofATenant(i, tenant -> padded(any(tenant, 16), 2))))
                .contains(OF_THE_PREFIX);
        assertThat(summary(i -> ofATenant(i, tenant -> hex(mix(tenant), 4)))).contains(OF_THE_PREFIX);
    }

    @Test
    void aCodeThatIsNoBucketIsNot() {
        assertThat(summary(i -> ofATenant(i, tenant -> padded(30 + any(tenant, 16), 2))))
                .doesNotContain("salt");
        assertThat(summary(i -> ofATenant(i, tenant -> "dc0" + any(tenant, 4)))).doesNotContain("salt");
    }

    @Test
    void aSaltBehindTheTimeIsNamedAndMoved() {
        Finding finding = Logs.advise(
                        ACCESSES,
                        i -> write(i, (TestLog.START + i) + "/" + hex(mix(i), 8) + "/shard" + padded(any(i, 16), 2)))
                .findings()
                .get(0);

        assertThat(finding.summary().toString())
                .contains("Segment 3 looks like a salt, but rows sort by the time first");
        assertThat(finding.fixes().get(0).title()).isEqualTo("Put the salt ahead of the time");
    }

    @Test
    void aBareNumberBehindTheTimeIsASaltOnlyIfAnIdDecidesIt() {
        assertThat(summary(i -> ofADevice(i, device -> padded(any(device, 32), 2))))
                .contains("Segment 3 looks like a salt");
        assertThat(summary(i -> ofADevice(i, device -> padded(any(-i, 32), 2)))).doesNotContain("salt");
    }

    @ParameterizedTest
    @CsvSource({"8, 16, 2", "4, 12, 3", "1000, 32, 4"})
    void theRemainderOfANumberThatGoesUpInStepsIsNamedAndDropped(int step, int buckets, int used) {
        Finding finding = Logs.advise(ACCESSES, i -> {
                    long id = 72_000_000 + (long) step * i;
                    return write(i, "pay|" + padded(id % buckets, 2) + "|" + id);
                })
                .findings()
                .get(0);

        assertThat(finding.summary().toString())
                .contains("Segment 2 is a salt, the", " modulo " + buckets, "only " + used + " of the buckets");
        assertThat(finding.fixes())
                .filteredOn(fix -> fix.trial() != null)
                .isNotEmpty()
                .allSatisfy(fix -> assertThat(fix.trial().template().toString()).doesNotContain("{1..2}", "{2}"));
    }

    @Test
    void aShortNumberThatDoesNotFollowFromTheCounterIsNoSalt() {
        assertThat(summary(i -> "pay|" + padded(8L * any(i, 2), 2) + "|" + (72_000_000 + 8L * i)))
                .doesNotContain("salt");
    }

    @Test
    void bucketsBehindAnIdWithOneRowAreASaltAndGoAheadOfAnyColumn() {
        Finding finding = Logs.advise(
                        ACCESSES,
                        i -> Logs.with(
                                write(i, "post." + snowflake(i) + "." + padded(any(i, 16), 2)),
                                "author_id",
                                hex(mix(any(-i, 900)), 8)))
                .findings()
                .get(0);

        assertThat(finding.summary().toString()).contains("Segment 3 looks like a salt");
        assertThat(finding.fixes().get(0).title()).isEqualTo("Put the salt ahead of the time");
    }

    @Test
    void anIdThatIsLookedUpGetsASaltBeforeAColumnThatItsReadersWouldNeed() {
        Finding finding = Logs.advise(ACCESSES, i -> {
                    String key = "txn/" + snowflake(i - i % 2);
                    return Logs.with(
                            i % 2 == 0 ? write(i, key) : Logs.read(i, key),
                            "merchant_id",
                            hex(mix(any(i / 2, 900)), 8));
                })
                .findings()
                .get(0);

        assertThat(finding.fixes().get(0).title()).startsWith("Salt");
    }

    private static long snowflake(int i) {
        return (TestLog.START + i - 1_288_834_974_657L) << 22 | any(i, 1 << 17);
    }

    @ParameterizedTest
    @CsvSource({"orders::%08x%s, ::items::%d", "T!1-%08x-%s00000000, /%08x"})
    void theRowsOfOneTimedIdStayInOneBucket(String id, String part) {
        IntFunction<String> key =
                i -> String.format(Locale.ROOT, id, TestLog.START / 1_000 + i / 3 / 100, hex(mix(i / 3), 16))
                        + (i % 3 == 0 ? "" : String.format(Locale.ROOT, part, i % 3));
        Fix salt =
                Logs.advise(ACCESSES, i -> write(10L * (i / 3), key.apply(i))).recommendation();

        assertThat(salt.reason().toString()).startsWith("A hash of the id alone");
    }

    @Test
    void aSeriesKeepsItsBucketFromHourToHour() {
        Advice advice = Logs.advise(
                2 * ACCESSES,
                i -> write(
                        360L * i,
                        "cpu#" + (TestLog.START + 360L * i) / 3_600_000 * 3_600 + "#host" + padded(any(i, 900), 3)));

        assertThat(advice.findings().get(0).fixes())
                .filteredOn(fix -> fix.title().startsWith("Salt"))
                .singleElement()
                .satisfies(
                        salt -> assertThat(salt.trial().template().toString()).contains("{3|salt:"));
    }
}

package dev.keyheat.simulate;

import static dev.keyheat.cli.Run.keyheat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.keyheat.access.JsonField;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.cli.Run;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ScenarioLimitsTest {
    /** A thousand vehicles, with the given fields of the document replaced. */
    private static Scenario fleet(String changes) throws IOException {
        String json = "{'version': 1, 'extends': 'fleet-vehicle-first', " + changes + "}";
        return Scenario.of(JsonField.read(
                "mine.json", new ByteArrayInputStream(json.replace('\'', '"').getBytes(UTF_8))));
    }

    private static String many(int count, IntFunction<String> item) {
        return IntStream.rangeClosed(1, count).mapToObj(item).collect(joining(", "));
    }

    private static String fields(String fields) {
        return "'key': '{f0}', 'entities': {'fields': {'f0': {'kind': 'hex'}, " + fields + "}}";
    }

    private static String bursts(String bursts) {
        return "'duration': '10d', 'traffic': [{'operation': 'write', 'rate': 100, 'bursts': [" + bursts + "]}]";
    }

    static Stream<Arguments> tooLarge() {
        String requests = "requests, and the limit is 2,000,000,000";
        return Stream.of(
                arguments(requests, "'duration': '3650d', 'entities': {'count': 5000000}"),
                arguments(requests, bursts("{'at': '1d', 'for': '1d', 'times': 10000}")),
                arguments(
                        requests,
                        "'duration': '1d', 'key': '{random:1000}#{vehicle_id}', 'traffic': [{'operation': 'read', 'rate': 100}]"),
                arguments(requests, "'duration': '1d', 'traffic': [{'operation': 'scan', 'rate': 100, 'last': '1s'}]"),
                arguments(
                        "traffic[0] has bursts above the limit",
                        bursts(many(99, n -> "{'at': '1d', 'for': '1ms', 'times': 10000}"))),
                arguments("has 101 bursts", bursts(many(101, n -> "{'at': '1d', 'for': '1s', 'times': 1}"))),
                arguments("has 432,000,000 repeats", bursts("{'at': '0s', 'for': '1ms', 'every': '2ms', 'times': 0}")),
                arguments(
                        "has 1,001 streams",
                        "'traffic': [" + many(1_001, n -> "{'operation': 'read', 'rate': 1}") + "]"),
                arguments(
                        "150,000,000 entities in memory",
                        "'entities': {'count': 5000000}, 'traffic': ["
                                + many(30, n -> "{'operation': 'read', 'rate': 1}") + "]"),
                arguments(
                        "entities in memory",
                        "'duration': '1d', 'traffic': [{'operation': 'write', 'rate': 5000, 'pick': 'new'}, {'operation': 'read', 'rate': 1}]"),
                arguments(
                        "plan its scans over 100,000,000 rows",
                        "'entities': {'count': 1000000}, 'key': '{random:100}#{time}', 'traffic': [{'operation': 'scan', 'rate': 1}]"),
                arguments("has 1,001 fields", fields(many(1_000, n -> "'f" + n + "': {'kind': 'hex'}"))),
                arguments(
                        "has 1,001 qualifiers",
                        "'families': {'f': {" + many(1_001, n -> "'q" + n + "': {'kind': 'hex'}") + "}}"),
                arguments(
                        "the fields up to f11 take 65,520 bytes",
                        fields(many(
                                40,
                                n -> "'f%d': {'kind': 'template', 'template': '{f%d}{f%d}'}"
                                        .formatted(n, n - 1, n - 1)))),
                arguments(
                        "qualifier q take 40,000 bytes",
                        "'families': {'f': {'q': {'kind': 'choice', 'values': ['" + "x".repeat(40_000) + "']}}}"),
                arguments(
                        "the template of f2 gives more than 65,535 bytes",
                        fields("'f1': {'kind': 'hex', 'length': 8192}, 'f2': {'kind': 'template', 'template': '"
                                + "{f1}".repeat(9) + "'}")),
                arguments(
                        "mine.json: key is too long",
                        fields("'f1': {'kind': 'hex', 'length': 8192}").replace("{f0}", "{f1}".repeat(9))),
                arguments(
                        "the limit is 1 TB", "'duration': '10d', " + fields("'f1': {'kind': 'hex', 'length': 8192}")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("tooLarge")
    void whatIsTooLargeIsRefusedBeforeItsFirstAccess(String message, String changes) {
        assertThatThrownBy(() -> fleet(changes)
                        .feed(
                                () -> access -> {
                                    throw new AssertionError("It ran");
                                },
                                Progress.NONE))
                .isInstanceOf(KeyheatException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theEstimateCountsBurstsAndOnlyTheEntitiesThatTakePart() throws IOException {
        Scenario scenario = fleet("""
                'duration': '100s', 'entities': {'count': 12000}, 'traffic': [
                  {'operation': 'write', 'every': '50s', 'where': {'vehicle_type': 'van'}},
                  {'operation': 'read', 'rate': 50, 'from': '10s', 'bursts': [
                    {'at': '0s', 'for': '5s', 'every': '20s', 'times': 4}, {'at': '40s', 'for': '30s', 'times': 3}]}]
                """);
        AtomicLong fed = new AtomicLong();
        scenario.feed(() -> access -> fed.incrementAndGet(), Progress.NONE);
        assertThat(scenario.requests()).isCloseTo(fed.doubleValue(), withinPercentage(3));
    }

    @Test
    void optionsAreJudgedTogether() {
        Run refused = keyheat("simulate", "fleet-vehicle-first", "--entities", 5_000_000, "--duration", "3650d");
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.out()).isEmpty();
        assertThat(refused.err()).contains("the limit is 2,000,000,000. Shorten the duration");

        assertThat(keyheat("simulate", "fleet-vehicle-first", "--duration", "3650d", "--rate", "0.00001")
                        .status())
                .isZero();
        assertThat(keyheat("simulate", "hot-row", "--duration", "1ms", "--rate", "1e308")
                        .err())
                .contains("rate must be a number");
    }
}

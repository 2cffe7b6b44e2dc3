package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Store;
import dev.keyheat.access.internal.filter.ConditionParser;
import dev.keyheat.contrast.internal.change.Change;
import dev.keyheat.contrast.internal.change.Changes;
import dev.keyheat.contrast.internal.change.Sides;
import dev.keyheat.contrast.internal.change.Stretch;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.internal.design.TableDesign;
import dev.keyheat.schema.internal.NamedFields;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.declared.SchemaText;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.internal.Rule;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables in which a tenant or a user comes first, and the name of the row type behind that. */
class TenantsTest {
    private static final int ACCESSES = 24_000;

    /** Six in ten accesses write an event, and the rest read a user. */
    private static Access access(int i, String tenant, String mark) {
        return i % 10 < 6
                ? write(
                        i,
                        String.join(mark, tenant, "event", "" + (TestLog.START + i), "d" + padded(any(i + 1, 300), 3)))
                : read(i, String.join(mark, tenant, "user", hex(mix(any(i + 2, 900)), 8)));
    }

    private static String tenant(int number) {
        return hex(mix(number + 1), 6);
    }

    private static List<String> scopes(AccessIndex index) {
        return Schemas.of(index).rowTypes().stream()
                .map(type -> type.scope().toString())
                .toList();
    }

    private static List<String> scopes(IntFunction<String> key) {
        try (AccessIndex index = Logs.writes(6_000, key)) {
            return scopes(index);
        }
    }

    private static String recommended(Advice advice) {
        return Objects.requireNonNull(
                        Objects.requireNonNull(advice.recommendation()).trial())
                .template()
                .toString();
    }

    @ParameterizedTest
    @CsvSource({"4, '', #", "12, prod/, /", "300, org:, :", "3000, '', |"})
    void eachWordIsARowTypeAcrossAllTenants(int tenants, String stem, String mark) {
        try (AccessIndex index = Logs.of(6_000, i -> access(i, stem + tenant(any(i, tenants)), mark))) {
            assertThat(Schemas.of(index).rowTypes())
                    .extracting(type -> type.name().toString(), RowType::accesses)
                    .containsExactly(
                            tuple(stem + "*" + mark + "event" + mark, 3_600L),
                            tuple(stem + "*" + mark + "user" + mark, 2_400L));
        }
    }

    @Test
    void aLargeTenantsTailIsFixedForEveryTenantAndItsUsersStay() {
        Advice advice = Logs.advise(ACCESSES, i -> access(i, tenant(any(i + 3, 10) < 7 ? 0 : any(i, 200)), "#"));

        assertThat(recommended(advice)).isEqualTo("{like:*#event#} {1..2}#{4}#{3}");
        assertThat(advice.findings())
                .filteredOn(finding -> finding.severity() != Severity.NOTE)
                .extracting(Finding::kind)
                .containsExactly(Kind.HOT_PREFIX);
    }

    @Test
    void aFilterThatHidesTheOtherRowTypesStillLeavesThemAlone() {
        try (AccessIndex index = Logs.of(ACCESSES, i -> access(i, tenant(any(i + 3, 10) < 7 ? 0 : any(i, 200)), "#"));
                AccessIndex writes =
                        index.where(ConditionParser.parse("operation=write"), ZoneOffset.UTC, Progress.NONE)) {
            assertThat(recommended(Advisor.advise(writes, 10, Progress.NONE)))
                    .isEqualTo("{like:*#event#} {1..2}#{4}#{3}");
            TableDesign design = TableDesign.asLogged(Schemas.of(writes), List.of());
            Rule typed = KeyTemplate.parse("{4}#{1..3}").rules().list().get(0);
            assertThat(design.with(design.targets().get(0), typed).template().map(Object::toString))
                    .contains("{like:*#event#} {4}#{1..3}");
        }
    }

    @Test
    void failuresOfOneRowTypeAreNotBlamedOnTheTableOrTheOperation() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            boolean invoice = i % 3 == 0;
            boolean failed = invoice && any(i, 2) == 0;
            String id = tenant(any(i + 1, 200));
            Access access = invoice
                    ? Logs.read(i, id + "#invoice#" + hex(mix(any(-i, 50)), 10))
                    : Logs.write(i, id + "#event#" + (TestLog.START + i));
            return Logs.with(access, "status", failed ? "INTERNAL" : "OK").status("status", failed);
        });

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.FAILING_RANGE)
                .flatExtracting(Finding::fixes)
                .extracting(Fix::title)
                .containsExactly("Look at what only that row type depends on", "Retry with backoff");
    }

    @Test
    void rowTypesNestAndAnEntityKeepsItsOwnRow() {
        assertThat(scopes(i -> {
                    String project = tenant(any(i, 40)) + "#project#" + hex(mix(any(i + 1, 9)), 8);
                    return switch (i % 10) {
                        case 0, 1, 2, 3 -> project + "#task#" + (TestLog.START + i);
                        case 4, 5, 6 -> project + "#member#" + padded(any(i + 2, 500), 4) + "#admin";
                        case 7, 8 -> project;
                        default -> tenant(any(i, 40)) + "#config";
                    };
                }))
                .containsExactly(
                        "{like:*#project#*#task#}",
                        "{like:*#project#*#member#}",
                        "{like:*#project#}",
                        "{like:*#config}");
    }

    @Test
    void wordsWhoseKeysAreAlikeAreACategory() {
        assertThat(scopes(i -> tenant(any(i, 50)) + "#"
                        + List.of("cpu", "mem", "disk").get(i % 3) + "#" + (TestLog.START + i)))
                .hasSize(1);
    }

    @Test
    void wordsBehindACounterShareItsTail() {
        assertThat(scopes(i -> "order#" + padded(i / 3, 7)
                        + List.of("#head", "#line#1", "#line#2").get(i % 3)))
                .hasSize(1);
    }

    @Test
    void aRegionBehindEachRowTypeIsNoRowType() {
        assertThat(scopes(i -> {
                    String region = any(i, 2) == 0 ? "#eu#" : "#us#";
                    return switch (i % 3) {
                        case 0 -> "event" + region + (TestLog.START + i) + "#" + any(i + 1, 300);
                        case 1 -> "cart" + region + hex(mix(any(i + 1, 900)), 16);
                        default -> "order" + region + padded(i, 8);
                    };
                }))
                .containsExactly("{when:cart#}", "{when:event#}", "{when:order#}");
    }

    @Test
    void neighbouringTenantsOnHBaseAreSaltedWithAllTheirRows() {
        try (AccessIndex index = Logs.on(Store.HBASE, 40_000, i -> {
            String user = "user#" + padded(any(i + 3, 10) < 8 ? 2_000 + any(i, 20) : any(i, 4_000), 5);
            return write(i, user + (i % 2 == 0 ? "#profile" : "#cart#" + any(i + 1, 3)));
        })) {
            assertThat(recommended(Advisor.advise(index, 10, Progress.NONE)))
                    .matches("\\{when:user#} \\{1}#\\{2\\|salt:\\d+}#\\{2\\.\\.}");
        }
    }

    @Test
    void aByteBehindABinaryIdNamesTheRowType() {
        try (AccessIndex index = Logs.of(ACCESSES, i -> {
            ByteBuffer key = ByteBuffer.allocate(i % 10 < 6 ? 15 : 13).putInt((int)
                    mix(any(i + 3, 10) < 7 ? 1 : 2 + any(i, 100)));
            key = i % 10 < 6
                    ? key.put((byte) 1).putLong(TestLog.START + i).putShort((short) mix(any(i + 1, 300)))
                    : key.put((byte) 2).putLong(mix(any(i + 2, 900)));
            return write(i, "").key(RowKey.of(key.array()));
        })) {
            assertThat(scopes(index)).containsExactly("{like:????\\x01}", "{like:????\\x02}");
            assertThat(recommended(Advisor.advise(index, 10, Progress.NONE))).startsWith("{like:????\\x01} ");
            assertThat(scopes(Schemas.declare(
                            index, "<org:4>\\x01<at:8><device:2>; <org:4>\\x02<user:8>", Progress.NONE)))
                    .isEqualTo(scopes(index));
        }
    }

    /** Tenant 7 is in trouble in the middle third of the log. */
    private static boolean isTroubled(int i) {
        return any(i, 20) == 7 && i / (ACCESSES / 3) == 1;
    }

    @Test
    void aTenantThatIsSlowInAllItsRowTypesIsOneFindingAndOneChange() {
        try (AccessIndex index = Logs.of(
                        ACCESSES,
                        i -> access(i, tenant(any(i, 20)), "#")
                                .latencyMicros((isTroubled(i) ? 200_000 : 4_000) + any(-i, 999)));
                Sides sides = Sides.around(index, TestLog.START + ACCESSES / 3, ZoneOffset.UTC, Progress.NONE)) {
            assertThat(Advisor.diagnose(index, 10, Progress.NONE).findings())
                    .filteredOn(finding -> finding.kind() == Kind.SLOW_RANGE)
                    .map(finding -> index.key(finding.extent().keys().from()) + " to "
                            + index.key(finding.extent().keys().to() - 1))
                    .singleElement(STRING)
                    .matches(tenant(7) + "#event#.* to " + tenant(7) + "#user#.*");
            assertThat(Changes.between(sides.before(), sides.after(), Progress.NONE)
                            .list())
                    .map(Change::measure)
                    .containsExactly(Change.Measure.LATENCY);
        }
    }

    @Test
    void aRowTypeThatFailsForEveryTenantIsNamed() {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            boolean fails = i % 10 >= 6 && i / (ACCESSES / 3) == 1 && any(-i, 3) == 0;
            return Logs.with(access(i, tenant(any(i, 400)), "#"), "status", fails ? "UNAVAILABLE" : "OK")
                    .status("status", fails);
        });

        assertThat(advice.findings())
                .map(finding -> finding.summary().toString())
                .singleElement(STRING)
                .contains("Nearly all of them are for the row type \"*#user#\"");
    }

    @ParameterizedTest
    @CsvSource({"'task#', '', '{like:*#task#} {1..2}#{4}'", "'', '#1', '{1}#{3}'"})
    void aStateIsNoRowTypeAndLeavesTheKeyWithoutTheName(String name, String ending, String template) {
        Advice advice = Logs.advise(ACCESSES, i -> {
            int job = i / 4;
            String task = tenant(any(job, 200)) + "#" + name;
            String id = hex(mix(job), 10);
            return switch (i % 4) {
                case 0 -> write(i, task + "queued#" + id);
                case 1 -> TestLog.access(i, Operation.DELETE, task + "queued#" + id);
                case 2 -> write(i, task + "done#" + id + (ending.isEmpty() ? "" : "#" + (TestLog.START + i)));
                default ->
                    read(
                            i,
                            name.isEmpty()
                                    ? task + "queued#" + hex(mix(job + 1), 10)
                                    : tenant(any(i, 200)) + "#config");
            };
        });

        assertThat(recommended(advice)).isEqualTo(template);
    }

    @Test
    void aHostAheadOfAllRowTypesIsReversedOnceForThemAll() {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> access(
                        i, List.of("www", "shop", "m").get(any(i + 5, 3)) + ".s" + tenant(any(i, 60)) + ".com", "#"));

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.UNREVERSED_DOMAIN)
                .hasSize(1);
        assertThat(recommended(advice)).isEqualTo("{1|reverse_domain}#{2..}");
    }

    @Test
    void aScanThatFiltersForARowTypeNeedsNoNewKey() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            RowKey start = RowKey.of(tenant(any(i, 40)) + "#");
            return i % 50 > 0
                    ? access(i, tenant(any(i, 40)), "#")
                    : TestLog.access(i, Operation.SCAN, start.toString())
                            .scan(new Scan(start.prefixEnd(), Access.UNKNOWN, 5, "row_key_regex=.*#user#.*"));
        });

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.WIDE_SCAN)
                .map(finding -> finding.fixes().get(0).title())
                .containsExactly("Put the condition into the scan's range");
    }

    @Test
    void aSchemaDeclaresThemWithOrWithoutAScopeAndTemplatesUseItsNames() {
        try (AccessIndex index = Logs.of(3_000, i -> access(i, tenant(any(i, 30)), "#"))) {
            String printed =
                    Schemas.of(index).rowTypes().stream().map(SchemaText::of).collect(Collectors.joining("; "));
            AccessIndex named = Schemas.declare(index, "<org>#event#<at>#<device>; <org>#user#<user>", Progress.NONE);

            assertThat(scopes(Schemas.declare(index, printed, Progress.NONE))).isEqualTo(scopes(index));
            assertThat(scopes(named)).isEqualTo(scopes(index));
            assertThat(NamedFields.resolve(KeyTemplate.parse("{org}#event#{device}#{at}"), named, Progress.NONE))
                    .hasToString("{like:*#event#} {fields:<org>#event#<at>#<device>} {org}#event#{device}#{at}");
        }
    }

    @Test
    void twoDaysDifferOnlyInTheRowTypeThatGrew() {
        long day = 86_400_000;
        try (AccessIndex before = Logs.of(10_000, i -> access(2 * i + i / 5 % 2, tenant(any(i, 30)), "#"));
                AccessIndex after = Logs.of(18_000, i -> {
                    int at = i < 10_000 ? 2 * i + i / 5 % 2 : 10 * ((i - 10_000) / 4) + 6 + i % 4;
                    return access((int) day + at, tenant(any(i, 30)), "#");
                })) {
            assertThat(Changes.between(Stretch.of(before), Stretch.of(after), Progress.NONE)
                            .list())
                    .map(change -> Objects.requireNonNull(change.rowType()).describe(KeyStyle.TEXT))
                    .containsExactly("<id>#user#<id2>");
        }
    }

    @Test
    void anOutageOfOneTopLevelDomainIsOneBlockAmongRowTypesBehindHosts() {
        List<String> tops = List.of("com", "com", "com", "de", "io", "net", "org");
        Advice advice = Logs.diagnose(60_000, i -> {
            int site = Encodings.any(i, 6_000);
            String host = tops.get(site % 7) + "." + Encodings.hex(Encodings.mix(site), 7) + ".www";
            String path = List.of(
                            "/p/" + Encodings.any(-i, 900),
                            "/blog/" + Encodings.hex(Encodings.mix(i), 5),
                            "/robots.txt")
                    .get(i % 3);
            boolean fails = site % 7 == 6 && i / 10_000 == 2 && i % 2 == 0;
            return Logs.with(Logs.read(100L * i, host + path), "status", fails ? "UNAVAILABLE" : "OK")
                    .status("status", fails);
        });

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.FAILING_RANGE)
                .singleElement()
                .satisfies(outage -> assertThat(outage.summary().toString()).contains("rows under \"org.\" fail"));
    }
}

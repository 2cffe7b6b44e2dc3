package dev.keyheat.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.keyheat.access.JsonField;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.Scan;
import dev.keyheat.template.KeyTemplate;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioTest {
    private record Line(long time, Operation operation, String key, String id, Scan scan) {}

    private static Scenario parse(String json) throws IOException {
        byte[] bytes = json.replace('\'', '"').getBytes(UTF_8);
        return Scenario.of(JsonField.read("mine.json", new ByteArrayInputStream(bytes)));
    }

    /** Ten things, t01 to t10, in the groups a and b by turns, for 100 s. */
    private static Scenario things(String key, String traffic) throws IOException {
        return parse("""
                {'version': 1, 'duration': '100s', 'key': '%s', 'traffic': [%s],
                 'entities': {'count': 10, 'fields': {
                   'id': {'kind': 'counter', 'prefix': 't', 'digits': 2},
                   'group': {'kind': 'choice', 'values': ['a', 'b']},
                   'score': {'kind': 'number', 'min': 10, 'max': 99, 'changes': true}}},
                 'families': {'f': {'score': {'kind': 'template', 'template': '{score}'},
                                    'late': {'kind': 'word', 'since': '50s', 'share': 0.5}}}}
                """.formatted(key, traffic));
    }

    private static List<Line> log(Scenario scenario) {
        List<Line> lines = new ArrayList<>();
        long start = scenario.time().start();
        scenario.feed(
                () -> access -> lines.add(new Line(
                        access.time() - start,
                        access.operation(),
                        access.key().toString(),
                        access.columns().text("id"),
                        access.scan())),
                Progress.NONE);
        return lines;
    }

    private static long between(List<Line> log, int fromSecond, int toSecond) {
        return log.stream()
                .filter(line -> line.time / 1_000 >= fromSecond && line.time / 1_000 < toSecond)
                .count();
    }

    @Test
    void theSeedAloneDecidesTheTrafficAndItComesInTimeOrder() throws IOException {
        Scenario scenario = things("{id}", "{'operation': 'write', 'every': '5s'}, {'operation': 'read', 'rate': 3}");
        List<Line> log = log(scenario);
        assertThat(log).isSortedAccordingTo(Comparator.comparing(Line::time)).isEqualTo(log(scenario));
        assertThat(log(scenario.withSeed(2))).isNotEqualTo(log);
        assertThat(log(scenario.withKey(KeyTemplate.parse("{time}#{id}"))))
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("key")
                .isEqualTo(log);
        assertThat(log(parse(scenario.toJson().toString()))).isEqualTo(log);
    }

    @Test
    void roundsVisitEachEntityOnceAnInterval() throws IOException {
        List<Line> log = log(
                things("{id}", "{'operation': 'read', 'every': '10%', 'order': 'id', 'from': '20s', 'until': '40%'}"));
        assertThat(log)
                .extracting(line -> line.time + " " + line.key)
                .isEqualTo(IntStream.range(0, 20)
                        .mapToObj(turn -> (20 + turn) + "000 t%02d".formatted(turn % 10 + 1))
                        .toList());
    }

    @Test
    void zipfFollowsItsLaw() throws IOException {
        Map<String, Long> counts =
                log(things("{id}", "{'operation': 'read', 'rate': 400, 'pick': 'newest', 'skew': 1}")).stream()
                        .collect(groupingBy(Line::key, counting()));
        double harmonic =
                IntStream.rangeClosed(1, 10).mapToDouble(rank -> 1.0 / rank).sum();
        for (int rank = 1; rank <= 10; rank++) {
            assertThat(counts.get("t%02d".formatted(11 - rank)))
                    .isCloseTo(Math.round(40_000 / harmonic / rank), withinPercentage(8));
        }
    }

    @Test
    void burstsAndRhythmsShapeTheRate() throws IOException {
        List<Line> bursts = log(
                things(
                        "{id}",
                        "{'operation': 'read', 'rate': 50, 'bursts': [{'at': '10s', 'for': '10s', 'every': '50s', 'times': 6}]}"));
        assertThat(between(bursts, 20, 60)).isCloseTo(2_000, withinPercentage(8));
        assertThat(between(bursts, 60, 70)).isCloseTo(3_000, withinPercentage(8));
        List<Line> rhythm =
                log(things("{id}", "{'operation': 'read', 'rate': 100, 'rhythm': {'period': '100s', 'swing': 1}}"));
        assertThat(between(rhythm, 25, 75)).isCloseTo(Math.round(5_000 * (1 + 2 / Math.PI)), withinPercentage(5));
        assertThat(between(rhythm, 0, 100)).isCloseTo(10_000, withinPercentage(5));
    }

    @Test
    void aChangingValueInTheKeyMovesTheRowAndReadsFollowIt() throws IOException {
        Map<String, String> rows = new HashMap<>();
        List<Line> log =
                log(things("{id}_{score}", "{'operation': 'write', 'every': '5s'}, {'operation': 'read', 'rate': 2}"));
        for (Line line : log) {
            if (line.operation == Operation.WRITE) {
                assertThat(rows.put(line.id, line.key)).isIn(null, line.key);
            } else {
                assertThat(rows.getOrDefault(line.id, line.key)).isEqualTo(line.key);
                rows.compute(line.id, (id, key) -> line.operation == Operation.DELETE ? null : key);
            }
        }
        assertThat(log).filteredOn(line -> line.operation == Operation.DELETE).hasSizeBetween(185, 200);
    }

    @Test
    void aReadAsksEveryRandomBucket() throws IOException {
        assertThat(log(things("{random:3}_{id}", "{'operation': 'read', 'every': '100s', 'where': {'id': 't04'}}")))
                .extracting(Line::key)
                .containsExactly("0_t04", "1_t04", "2_t04");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ; ", quoteCharacter = '"', textBlock = """
            {group}#{id} ; 'match': ['group'] ; a#t01 to b#t02
            {id} ; 'match': ['group'] ; t01, t03, t05, t07, t09
            {id}#{time|format:ss} ; 'match': ['id'] ; t01# to t01$
            {id}#{time|format:ss} ; 'match': ['id'], 'last': '5s' ; t01#25 to t01#31
            {time|epoch:s|salt:2}#{id}#{time|format:ss} ; 'match': ['id'], 'last': '5s' ; 0#t01#25 to 0#t01#31, 1#t01#25 to 1#t01#31
            {time|format:ss}#{id} ; 'match': ['id'], 'last': '5s' ; 25 to 31 if id=t01
            {id} ; 'last': '5s' ; t01 to null if time>=20250115T100025.000Z AND time<=20250115T100030.000Z
            """)
    void aQueryIsPlannedForTheKey(String key, String query, String expected) throws IOException {
        List<String> requests = log(things(
                        key,
                        "{'operation': 'scan', 'every': '100s', 'from': '30s', 'where': {'id': 't01'}, " + query + "}"))
                .stream()
                .map(line -> line.key
                        + (line.scan == null ? "" : " to " + line.scan.endKey())
                        + (line.scan == null || line.scan.filter().isEmpty() ? "" : " if " + line.scan.filter()))
                .toList();
        assertThat(String.join(", ", requests)).isEqualTo(expected);
    }

    @Test
    void theTableHoldsOnlyWhatWasWrittenAndNotDeleted() throws IOException {
        Scenario scenario = things("{id}_{score}", "{'operation': 'write', 'every': '5s'}");
        StoredTable early = StoredTable.of(scenario, scenario.time().start() + 50_000, Progress.NONE);
        assertThat(early.headings()).containsExactly(new StoredTable.Heading("f", "score"));

        StoredTable table = StoredTable.of(scenario, scenario.time().end(), Progress.NONE);
        assertThat(table.rows()).isEqualTo(10);
        for (int row = 0; row < 10; row++) {
            assertThat(table.key(row))
                    .hasToString(
                            "t%02d_%s".formatted(row + 1, table.cell(row, 0).orElseThrow()));
        }
        long late = IntStream.range(0, 10)
                .filter(row -> table.cell(row, 1).isPresent())
                .count();
        assertThat(late).isBetween(1L, 9L);
        assertThat(table.cellsStored()).isEqualTo(10 + late);
        assertThat(table.cellsPossible()).isEqualTo(20);
    }

    @Test
    void madeUpNamesAreAllDifferentAndIdsStayInOrderWhenThereAreMore() throws IOException {
        List<Line> log = log(parse("""
                {'version': 1, 'duration': '1s', 'key': '{name}', 'traffic': [{'operation': 'write', 'every': '1s', 'order': 'id'}],
                 'entities': {'count': 2000, 'fields': {
                   'id': {'kind': 'counter', 'digits': 2}, 'name': {'kind': 'letters', 'length': 2}}}}
                """));
        assertThat(log).extracting(Line::key).hasSize(2_000).doesNotHaveDuplicates();
        assertThat(log).extracting(Line::id).isSorted();
    }

    @Test
    void aLongRunCanBeCancelled() {
        Scenario day = Scenarios.named("hot-row").withDuration(86_400_000L);
        AtomicInteger fed = new AtomicInteger();
        assertThatThrownBy(() -> day.feed(() -> access -> fed.incrementAndGet(), () -> fed.get() > 0))
                .isInstanceOf(CancellationException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ; ", quoteCharacter = '"', textBlock = """
            'durration': '1s' ; mine.json: durration is not known
            'duration': 60 ; duration must be a length of time such as
            'start': 'today' ; start must be a time
            'key': '{vehicle}' ; key has a mistake. The scenario has no field vehicle here. Use time or one of: vehicle_id,
            'key': '{2}#{1}' ; has no field 2
            'key': '{when:a} {vehicle_id}' ; {when:...} looks at a logged key, and there is none here
            'key': '{fields:<a>} {a}' ; {fields:...} looks at a logged key
            'entities': {'count': 0} ; entities.count must be a whole number from 1 to 5,000,000
            'entities': {'fields': {'id': {'kind': 'uuid'}}} ; entities.fields.id.kind must be one of: counter,
            'families': {'f': {'q': {'kind': 'number', 'min': 5, 'max': 1}}} ; families.f.q.max must be a number from 5
            'traffic': [] ; traffic must be a list
            'traffic': [{'operation': 'write'}] ; traffic[0] needs either rate
            'traffic': [{'operation': 'read', 'rate': 1, 'pick': 'new'}] ; traffic[0].pick can be new only for a write
            'traffic': [{'operation': 'read', 'rate': 1, 'bursts': [{'at': '1s'}]}] ; traffic[0].bursts[0].for is missing
            'traffic': [{'operation': 'scan', 'rate': 1, 'match': ['colour']}] ; traffic[0].match[0] must be one of: vehicle_id
            'traffic': [{'operation': 'read', 'rate': 1, 'where': {'vehicle_type': 'bus'}}] ; traffic[0].where matches no vehicle
            'seed': 1, 'seed': 2 ; not valid JSON. Duplicate field
            'seed': 1, ; mine.json, line 1, column
            """)
    void aMistakeNamesItsField(String fields, String message) {
        assertThatThrownBy(() -> log(parse("{'version': 1, 'extends': 'fleet-vehicle-first', " + fields + "}")))
                .isInstanceOf(KeyheatException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ; ", quoteCharacter = '"', textBlock = """
            {'version': 3, 'novelty': 1} ; of version 3, and this Keyheat reads up to version 2
            {} ; version is missing
            [1] ; the document must be an object
            "" ; the document is empty
            """)
    void anotherVersionOrKindOfDocumentIsRefused(String json, String message) {
        assertThatThrownBy(() -> parse(json))
                .isInstanceOf(KeyheatException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aScenarioWithNoTitleGoesByItsFilesName(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("mine.json"), "{\"version\": 1, \"extends\": \"hot-row\"}");
        assertThat(Scenario.read(file).title()).isEqualTo("mine.json");
    }
}

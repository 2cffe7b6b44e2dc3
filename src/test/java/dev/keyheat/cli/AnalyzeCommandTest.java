package dev.keyheat.cli;

import static dev.keyheat.cli.Run.keyheat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code analyze}, and {@code report}, which tells the same as a page. */
class AnalyzeCommandTest {
    @TempDir
    Path folder;

    /** One write a millisecond from 2025-01-15T10:00:00Z. */
    private Path log(int count, IntFunction<String> key) throws IOException {
        return Files.writeString(
                folder.resolve("log.csv"),
                IntStream.range(0, count)
                        .mapToObj(i -> (1_736_935_200_000L + i) + "," + key.apply(i) + ",write\n")
                        .collect(Collectors.joining("", "timestamp,row_key,operation\n", "")));
    }

    private Path fleet() throws IOException {
        return log(6_000, i -> (1_736_935_200 + i / 1_000) + "#car" + (1_000 + i % 1_000));
    }

    @Test
    void oneRecommendationMendsEachFaultyRowTypeAndYieldsWhatItPromises() throws IOException {
        Path log = log(12_000, i -> switch (i % 5) {
            case 0 -> "cust#" + (1_000 + i * 7 % 499);
            case 1, 2 -> "bill#" + (5_000_000 + i / 5 * 2 + i % 5);
            default -> "ping#" + (1_736_935_200_000L + i) + "#car" + (1_000 + i * 13 % 401);
        });

        JsonNode json = keyheat("analyze", log, "--json").json();

        assertThat(json.get("rowTypes").findValuesAsText("prefix")).containsExactly("bill#", "ping#", "cust#");
        assertThat(json.at("/rowTypes/1/fields").findValuesAsText("kind")).containsExactly("constant", "time", "id");
        assertThat(json.at("/rowTypes/2/accesses").asLong()).isEqualTo(2_400);
        assertThat(json.at("/rowTypes/2/distinctKeys").asLong()).isEqualTo(499);
        assertThat(json.get("findings").findValuesAsText("rowType")).containsExactly("ping#", "bill#", "cust#");
        assertThat(json.get("findings").findValuesAsText("severity")).containsExactly("hotspot", "hotspot", "note");
        assertThat(json.at("/findings/0/share").asDouble()).isCloseTo(0.4, within(0.001));
        assertThat(json.at("/findings/0/ongoing").asBoolean()).isTrue();
        JsonNode recommended = json.get("recommendation");
        assertThat(recommended.get("template").asText())
                .contains("{when:bill#} {1}#{2|reverse}", "{when:ping#} {1}#{3}#{2}");
        JsonNode after = keyheat(
                        "analyze",
                        log,
                        "--json",
                        "--rekey",
                        recommended.get("template").asText())
                .json();
        assertThat(after.at("/cluster/effectiveNodes")).isEqualTo(recommended.get("effectiveNodes"));
        assertThat(recommended.get("gain").asDouble())
                .isCloseTo(
                        after.at("/cluster/effectiveNodes").asDouble()
                                / json.at("/cluster/effectiveNodes").asDouble(),
                        within(0.05));
        assertThat(after.get("recommendation").isNull()).isTrue();
    }

    @Test
    void aQueryThatMustStayCheapPutsTheSaltFirst() throws IOException {
        JsonNode fix =
                keyheat("analyze", fleet(), "--json", "--keep", "moment").json().at("/findings/0/fixes/0");

        assertThat(fix.get("template").asText()).contains("salt");
        assertThat(keyheat("analyze", fleet(), "--keep", "all").err()).contains("'all' is not point, entity-range");
    }

    @Test
    void theJsonHasEveryFieldThatScriptsRelyOn() throws IOException {
        JsonNode json = keyheat("analyze", fleet(), "--json").json();

        assertThat(json.get("format").asText()).isEqualTo("csv");
        assertThat(json.get("accesses").asLong()).isEqualTo(6_000);
        assertThat(json.get("distinctKeys").asLong()).isEqualTo(6_000);
        assertThat(json.get("skippedLines").toString()).isEqualTo("0");
        assertThat(json.get("start").asText()).isEqualTo("2025-01-15T10:00:00Z");
        assertThat(json.get("end").asText()).isEqualTo("2025-01-15T10:00:05.999Z");
        assertThat(json.get("operations")).hasToString("{\"read\":0,\"write\":6000,\"delete\":0,\"scan\":0}");
        assertThat(json.at("/topKeys/0")).hasToString("{\"key\":\"1736935200#car1000\",\"accesses\":1}");
        assertThat(json.get("cluster").toString()).startsWith("{\"nodes\":10,\"effectiveNodes\":1.0,");
        assertThat(json.at("/cluster/headroom").asDouble()).isEqualTo(14);
        assertThat(json.get("verdict").asText()).isEqualTo("hotspot");
        JsonNode finding = json.at("/findings/0");
        assertThat(List.of("kind", "severity", "startKey", "endKey", "start", "end"))
                .map(name -> finding.get(name).asText())
                .containsExactly(
                        "timestamp-first",
                        "hotspot",
                        "1736935200#car1000",
                        "1736935205#car1999",
                        "2025-01-15T10:00:00Z",
                        "2025-01-15T10:00:05.999Z");
        JsonNode fix = finding.at("/fixes/0");
        assertThat(fix.get("template").asText()).isEqualTo("{2}#{1}");
        assertThat(fix.get("mergedKeys").toString()).isEqualTo("0");
        assertThat(fix.at("/readCost/0").toString())
                .startsWith("{\"query\":\"point\",\"requests\":1,\"rowsCrossed\":1,");
        assertThat(fix.at("/readCost/3/requests").isNull()).isTrue();
    }

    @Test
    void theTextGivesTheVerdictTheGuiltySegmentAndTheFix() throws IOException {
        assertThat(keyheat("analyze", fleet()).out())
                .contains(
                        "Accesses  6,000 on 6,000 keys: 6,000 writes",
                        "Verdict   Hotspot: timestamp first. 1 of 10 nodes does the work.",
                        "^ time",
                        "Template  {2}#{1}",
                        "Nodes     1.0 -> 10.0 of 10",
                        "must be copied to their new keys");
    }

    @Test
    void failOnHotspotGuardsADesign() throws IOException {
        Path fleet = fleet();

        assertThat(keyheat("analyze", fleet).status()).isEqualTo(0);
        Run failed = keyheat("analyze", fleet, "--fail-on-hotspot", "--json");
        assertThat(failed.status()).isEqualTo(3);
        assertThat(failed.json().get("verdict").asText()).isEqualTo("hotspot");
        assertThat(keyheat("analyze", fleet, "--fail-on-hotspot", "--rekey", "{2}#{1}")
                        .status())
                .isEqualTo(0);
    }

    @Test
    void aSmallLogSaysSoAndListsItsDominantKeys() throws IOException {
        Run run =
                keyheat("analyze", log(40, i -> i % 4 == 0 ? "busy" : "k" + (100 + i)), "--json", "--fail-on-hotspot");

        assertThat(run.status()).isEqualTo(0);
        assertThat(run.err()).contains("guards nothing");
        assertThat(run.json().get("verdict").asText()).isEqualTo("too-little-data");
        assertThat(run.json().at("/cluster/effectiveNodes").isNull()).isTrue();
        assertThat(run.json().get("headline").asText()).contains("this log has 40", "\"busy\" (25%)");
    }

    @Test
    void theClusterCanBeChosenAndAWrongOneIsRefused() throws IOException {
        Path fleet = fleet();

        assertThat(keyheat("analyze", fleet, "--nodes", 4, "--capacity", 500).out())
                .contains("1 of 4 nodes", "200% of what one custom node can serve");
        assertThat(keyheat("analyze", fleet, "--capacity", "fast").status()).isEqualTo(2);
        assertThat(keyheat("analyze", fleet, "--nodes", 0).status()).isEqualTo(2);
    }

    @Test
    void theReportHoldsItsPicturesAndKeepsKeysAsText() throws IOException {
        Path page = folder.resolve("report.html");

        Run run = keyheat(
                "report", log(6_000, i -> (1_736_935_200 + i / 1_000) + "#<script>" + (1_000 + i % 1_000)), "-o", page);

        assertThat(run.status()).isEqualTo(0);
        String html = Files.readString(page);
        assertThat(html).contains("Timestamp first", "<code>{2}#{1}</code>", "&lt;script&gt;");
        assertThat(html).doesNotContain("<script", "http://", "https://", "href=");
        List<String> sources = Pattern.compile(" src=\"data:image/png;base64,([^\"]*)\"")
                .matcher(html)
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(sources).hasSize(2);
        assertThat(ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(sources.get(1))))
                        .getWidth())
                .isEqualTo(2_000);
    }

    @Test
    void aRedactedReportHidesKeysInSentencesFixesAndPictures() throws IOException {
        IntFunction<String> shape =
                i -> i % 3 == 0 ? "NAME" : "NAME#" + (1_736_935_200 + i / 1_000) + "#d" + (1_000 + i % 700);

        String one = keyheat("report", log(6_000, i -> shape.apply(i).replace("NAME", "alice")), "--redact")
                .out();
        String other = keyheat("report", log(6_000, i -> shape.apply(i).replace("NAME", "alicx")), "--redact")
                .out();

        assertThat(withoutPictures(one)).contains("Hot row", "Timestamp first", "xxxxx#9999999999#x9999");
        assertThat(withoutPictures(one)).doesNotContain("alice", "1736935");
        assertThat(firstPicture(one)).isEqualTo(firstPicture(other));
    }

    private static String withoutPictures(String html) {
        return html.replaceAll("base64,[^\"]*", "");
    }

    private static int firstPicture(String html) {
        return html.split("base64,", -1)[1].split("\"", -1)[0].hashCode();
    }
}

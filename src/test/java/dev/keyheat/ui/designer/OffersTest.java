package dev.keyheat.ui.designer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.AccessSource;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.internal.design.TableDesign;
import dev.keyheat.rekey.internal.design.Target;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.ui.SmallLogs;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OffersTest {
    private static final Target PING = target(SmallLogs.threeRowTypes(), "ping#");
    private static final Target BINARY = target(SmallLogs.binaryTimeFirst(), "<");

    private static Target target(AccessSource source, String start) {
        AccessIndex index = AccessIndex.of(source, Progress.NONE);
        return TableDesign.asLogged(Schemas.of(index), List.of("region")).targets().stream()
                .filter(target -> target.describe(KeyStyle.TEXT).startsWith(start))
                .findFirst()
                .orElseThrow();
    }

    private static Offers offers(Target target, String rule) {
        return Offers.of(target, KeyTemplate.parse(rule).rules().list().get(0));
    }

    private static List<String> spare(Offers offers) {
        return offers.spare().stream().map(piece -> offers.nameOf(piece.part())).toList();
    }

    @Test
    void theSparePiecesAreWhatTheKeyLeavesOutHoweverItIsSpelled() {
        assertThat(spare(offers(PING, "{1}#{3}"))).containsExactly("timestamp", "region", "access time");
        assertThat(spare(offers(PING, "{1}#{2..}#{region}"))).containsExactly("access time");
        assertThat(spare(offers(PING, "{1}#{id}#{timestamp}#{time}"))).containsExactly("region");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "{1}#{3}#{2};1;{3,2|salt:8}",
                "ping#{region}#{timestamp};0;{region,timestamp|salt:8}",
                "{1}#{time};1;{time|salt:8}"
            })
    void aSaltGoesBehindThePrefixAndHashesOnlyWhatAReaderKnows(String rule, int place, String salt) {
        assertThat(offers(PING, rule).front()).isEqualTo(place);
        assertThat(offers(PING, rule).hashedSalt(8)).hasToString(salt);
    }

    @Test
    void aBinaryKeyGetsABinarySaltWithNothingBehindIt() {
        Offers offers = Offers.of(BINARY, BINARY.asLogged());
        Part salt = Offers.withBuckets(offers.hashedSalt(8), 16);
        assertThat(offers.draft().inserted(0, new Draft.Piece(salt)).text())
                .isEqualTo("{timestamp,id|salt:16|to_bytes:1}{timestamp}{id}");
    }
}

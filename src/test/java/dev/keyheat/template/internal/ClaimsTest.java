package dev.keyheat.template.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.RowKey;
import dev.keyheat.template.KeyTemplate;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClaimsTest {
    private static final String RULES = "{when:acme#} 0{key} {like:*#order#} 1{key} {when:acme#order#} 2{key}"
            + " {like:*#order#*#line#} 3{key} {row:acme#order#1#line#1} 4{key} {when:a*#} 5{key}";

    @ParameterizedTest
    @CsvSource({
        "acme#user#1, 0",
        "acme#user#order#1, 0",
        "zeta#order#1, 1",
        "'#order#1', 1",
        "acme#order#1, 2",
        "acme#order#2#line#1, 3",
        "acme#order#1#line#1, 4",
        "a*#1, 5",
        "ab#1, -1",
        "zeta#order, -1"
    })
    void theScopeThatTakesTheMostOfAKeyWins(String key, int rule) {
        assertThat(KeyTemplate.parse(RULES).rules().claims().find(RowKey.of(key)))
                .isEqualTo(rule);
    }

    @ParameterizedTest
    @CsvSource({"*#order#*, {like:*#order#}", "**#a, {like:*#a}", "order#*, {when:order#}", "*, {when:}"})
    void starsThatAddNothingAreLeftOut(String written, String spelt) {
        assertThat(Scope.parse("like", written)).hasToString(spelt);
    }

    @Test
    void patternsAgreeWithARegularExpressionAndWithEachOther() {
        Random random = new Random(1);
        List<RowKey> keys =
                Stream.generate(() -> text(random, "ab#/?", 9)).limit(300).toList();
        int held = 0;
        int apart = 0;
        for (int round = 0; round < 1_500; round++) {
            Claim one = Claim.pattern(text(random, "ab#/**?", 5));
            Claim other = Claim.pattern(text(random, "ab#/**?", 5));
            Pattern reference = Pattern.compile(
                    one.toString().replaceAll("\\*(.)", "[^$1]*+[$1]").replaceAll("\\?(?!])", "."));
            held += one.holds(other) ? 1 : 0;
            apart += one.mayMeet(other) ? 0 : 1;
            List<RowKey> wrong = keys.stream()
                    .filter(key -> {
                        Matcher match = reference.matcher(key.toString());
                        boolean fits = match.lookingAt();
                        boolean fitsOther = other.end(key) != Claim.MISFIT;
                        return one.end(key) != (fits ? match.end() : Claim.MISFIT)
                                || (one.holds(other) && fitsOther && !fits)
                                || (!one.mayMeet(other) && fitsOther && fits);
                    })
                    .toList();
            assertThat(wrong).as("%s and %s", one, other).isEmpty();
        }
        assertThat(List.of(held, apart)).allMatch(count -> count > 100);
    }

    private static RowKey text(Random random, String letters, int most) {
        return RowKey.of(random.ints(1 + random.nextInt(most), 0, letters.length())
                .mapToObj(at -> letters.substring(at, at + 1))
                .collect(Collectors.joining()));
    }
}

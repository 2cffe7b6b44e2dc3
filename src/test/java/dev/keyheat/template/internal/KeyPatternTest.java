package dev.keyheat.template.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class KeyPatternTest {
    private static String text(Random random, int length) {
        return random.ints(length, 0, 3)
                .mapToObj(at -> "#-a".substring(at, at + 1))
                .collect(joining());
    }

    /** A pattern and, built beside it, a regular expression with a group for each field. */
    private static final class Reference {
        final StringBuilder pattern = new StringBuilder();
        final StringBuilder regex = new StringBuilder();
        int fields;

        Reference(Random random) {
            boolean tail = random.nextBoolean();
            for (int left = 1 + random.nextInt(3), open = 0; left > 0; left--) {
                boolean isOpen = random.nextBoolean();
                open += isOpen ? 1 : 0;
                // An open field ends at the first fit of its text, and never tries a later one.
                regex.append("(?>");
                if (isOpen) {
                    field("", "", ".*?");
                }
                for (int fixed = random.nextInt(2) + (isOpen ? random.nextInt(2) : 1); fixed > 0; fixed--) {
                    int width = 1 + random.nextInt(2);
                    field("", ":" + width, ".{" + width + "}");
                }
                String literal = text(random, (left > 1 ? 1 : 0) + random.nextInt(2));
                pattern.append(literal);
                regex.append(literal);
                if (left == 1 && tail && literal.isEmpty()) {
                    field("#", "", "#.*$|$");
                    tail = false;
                }
                regex.append(")");
                if (left == 1 && tail) {
                    field("#", "", "#.*|");
                } else if (left == 1 && open > 0 && !pattern.toString().contains("<#")) {
                    // But the last open field takes whatever the rest leaves.
                    regex.replace(regex.lastIndexOf("(?>(.*?)"), regex.lastIndexOf("(?>(.*?)") + 3, "(?:");
                }
            }
        }

        private void field(String lead, String width, String expression) {
            pattern.append("<" + lead + "f" + fields++ + width + ">");
            regex.append("(" + expression + ")");
        }
    }

    @Property(seed = "3", tries = 400)
    void takesAKeyApartAsARegularExpressionDoes(@ForAll long seed) {
        Random random = new Random(seed);
        Reference reference = new Reference(random);
        String text = reference.pattern.toString();
        KeyPattern pattern = PatternParser.parse(
                        text, 0, text.length(), (start, end, problem) -> new IllegalArgumentException(text + problem))
                .pattern();
        Pattern regex = Pattern.compile(reference.regex.toString());
        int[] bounds = new int[pattern.elements().size() + 1];
        for (int tried = 0; tried < 150; tried++) {
            String key = text(random, random.nextInt(12));
            String buffer = "#" + key + "#-";
            Matcher expected = regex.matcher(key);
            boolean fits = pattern.match(buffer.getBytes(US_ASCII), 1, 1 + key.length(), bounds);

            assertThat(fits).as("%s on %s, as %s", text, key, regex).isEqualTo(expected.matches());
            if (fits) {
                List<String> values = IntStream.range(0, reference.fields)
                        .map(field -> pattern.indexOf("f" + field))
                        .mapToObj(at -> buffer.substring(bounds[at], bounds[at + 1]))
                        .toList();
                assertThat(values)
                        .as("%s on %s", text, key)
                        .isEqualTo(IntStream.rangeClosed(1, reference.fields)
                                .mapToObj(expected::group)
                                .toList());
            }
        }
    }
}

package dev.keyheat.schema.internal.layout;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.schema.internal.model.Digits;
import dev.keyheat.schema.internal.model.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells host names written the usual way, such as {@code www.example.com}, from other dotted text. */
public final class Hosts {
    private static final Pattern LABELS = Pattern.compile("(?:[a-z0-9_-]{1,63}\\.){1,8}[a-z]{2,12}");

    /** Common top-level domains, less those that are file endings as well, such as md, py and sh. */
    private static final Set<String> TOP = Set.of(("com org net edu gov mil int info biz io ai app dev co me tv xyz"
                    + " cloud online site shop store tech blog news example test local internal us uk de fr es it nl be"
                    + " ch at se no dk fi ie pt pl cz gr hu ro ru ua tr il in cn jp kr tw hk sg id vn th au nz ca mx br"
                    + " ar cl za ng ke eu")
            .split(" ", -1));

    /** Under a country's domain, these are part of the ending: {@code co.uk}. */
    private static final Set<String> SECOND = Set.of("co", "com", "org", "net", "ac", "gov", "edu");

    private static final int VALUES_TRIED = 60;

    /** Not all: the list of top-level domains is short, and a log has addresses among its hosts. */
    private static final double MOST = 0.6;

    private Hosts() {}

    /** Whether most of some values, with a character for each byte, are hosts. */
    public static boolean areHosts(List<String> values) {
        return Sampling.share(Sampling.spread(values, VALUES_TRIED), value -> isHost(Span.bytes(value))) > MOST;
    }

    /** Whether a word is a top-level domain, with which a reversed host starts. */
    public static boolean isTopLevel(String word) {
        return TOP.contains(word);
    }

    public static boolean isHost(RowKey text) {
        return site(text).isPresent();
    }

    /** The site that a host belongs to: {@code example.com}. */
    public static Optional<RowKey> site(RowKey host) {
        String text = Span.characters(host).toLowerCase(Locale.ROOT);
        if (!LABELS.matcher(text).matches()) {
            return Optional.empty();
        }
        List<String> labels = Arrays.asList(text.split("\\.", -1));
        int count = labels.size();
        String top = labels.get(count - 1);
        boolean reversed = Set.of("com", "org", "net", "edu", "gov", "io").contains(labels.get(0));
        boolean numbered = Digits.DECIMAL.writes(labels.get(count - 2));
        if (!TOP.contains(top) || reversed || numbered) {
            return Optional.empty();
        }
        int kept = count > 2 && top.length() == 2 && SECOND.contains(labels.get(count - 2)) ? 3 : 2;
        return Optional.of(RowKey.of(String.join(".", labels.subList(count - kept, count))));
    }
}

package dev.keyheat.advice;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.template.Source;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a sample shows of one segment or one further column.
 *
 * @param values how many different ones it has; an estimate unless {@code exact}
 * @param recurs whether a value comes in two or more records, as a rule
 * @param presence the share of records that have it
 */
record Field(Source source, Look look, long values, boolean exact, boolean recurs, double presence) {
    /** What most of its values look like. */
    enum Look {
        TIME,
        HOST,
        WHOLE_NUMBER,
        MEASUREMENT,
        FREE_TEXT,
        NAME
    }

    private static final int VALUES_LOOKED_AT = 60;
    private static final Pattern WHOLE_NUMBER = Pattern.compile("\\d+");
    private static final Pattern MEASUREMENT =
            Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?([,; ]+-?\\d+\\.\\d+)?");
    private static final Pattern FREE_TEXT = Pattern.compile("(?s).{101,}|(\\S+ ){3}.*|[{\\[].*");
    private static final Pattern NAMES_AN_ID = Pattern.compile(
            "(?i:(.*[^a-z])?(id|key|no|nr|num|number|serial|code|imei"
                    + "|mmsi|sku|user|device|account|customer|tenant|sensor|vehicle|shard|partition|client)s?)|.*[a-z](Id|ID)");

    static Field of(Source source, List<Draw> draws, long population, AccessIndex index) {
        Map<RowKey, Integer> counts = new HashMap<>();
        List<Draw> holders =
                draws.stream().filter(draw -> valueOf(source, draw) != null).toList();
        holders.forEach(draw -> counts.merge(valueOf(source, draw), 1, Integer::sum));
        long once = counts.values().stream().filter(count -> count == 1).count();
        long twice = counts.values().stream().filter(count -> count == 2).count();
        boolean exact = draws.size() >= population || once == 0;
        // Chao's estimate: the values seen once and twice say how many were not seen at all.
        long values = exact ? counts.size() : Math.min(population, counts.size() + once * (once - 1) / (2 * twice + 2));
        double presence = (double) holders.size() / draws.size();
        List<TimedText> some = Sample.spread(holders, VALUES_LOOKED_AT).stream()
                .map(draw -> new TimedText(Objects.requireNonNull(valueOf(source, draw)), draw.time()))
                .toList();
        return new Field(source, look(some, index), values, exact, 2 * values <= population * presence, presence);
    }

    @Nullable
    RowKey of(Draw draw) {
        return valueOf(source, draw);
    }

    /** A segment's position, counted from 1; 0 for a column. */
    int position() {
        return source instanceof Source.Segments segments ? segments.first() : 0;
    }

    boolean isConstant() {
        return values == 1;
    }

    /** Whether a reader could know it and look a row up by it. A column of bare numbers must say so by its name. */
    boolean isIdentifier() {
        boolean named = !(source instanceof Source.Column column)
                || NAMES_AN_ID.matcher(column.name()).matches();
        return values > 1
                && presence >= 0.5
                && (look == Look.NAME || look == Look.HOST || (look == Look.WHOLE_NUMBER && named));
    }

    /** {@code 3 values}, {@code about 5,000 values}. */
    String cardinality() {
        if (exact) {
            return Figures.counted(values, "value");
        }
        long rounded = BigDecimal.valueOf(values).round(new MathContext(2)).longValue();
        return recurs ? "about " + Figures.counted(rounded, "value") : "mostly unique";
    }

    /** {@code segment 2}, or a column's name. */
    String name() {
        return source instanceof Source.Column column ? column.name() : "segment " + position();
    }

    private static @Nullable RowKey valueOf(Source source, Draw draw) {
        if (source instanceof Source.Segments segments) {
            return segments.first() <= draw.segments().size() ? draw.segments().get(segments.first() - 1) : null;
        }
        return source instanceof Source.Column column ? draw.columns().get(column.name()) : draw.key();
    }

    private static Look look(List<TimedText> values, AccessIndex index) {
        ClockReader clock = new ClockReader(index.info().clock());
        if (Sample.share(values, value -> clock.lengthAt(value, 0) > 0) > 0.6) {
            return Look.TIME;
        } else if (Sample.share(values, value -> Hosts.isHost(value.text())) > 0.6) {
            return Look.HOST;
        } else if (matching(values, WHOLE_NUMBER) > 0.9) {
            return Look.WHOLE_NUMBER;
        } else if (matching(values, MEASUREMENT) > 0.6) {
            return Look.MEASUREMENT;
        }
        return matching(values, FREE_TEXT) > 0.5 ? Look.FREE_TEXT : Look.NAME;
    }

    private static double matching(List<TimedText> values, Pattern pattern) {
        return Sample.share(
                values, value -> pattern.matcher(Span.characters(value.text())).matches());
    }
}

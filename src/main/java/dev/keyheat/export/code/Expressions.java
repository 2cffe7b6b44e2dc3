package dev.keyheat.export.code;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.keyheat.access.Delimiter;
import dev.keyheat.access.RowKey;
import dev.keyheat.template.Filter;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.TimePattern;
import dev.keyheat.template.internal.FilterKind;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Spells the parts of a template as expressions that give bytes.
 *
 * @param columns the parameter that stands for each column
 */
record Expressions(Language language, Delimiter delimiter, Map<String, String> columns) {
    static final String OLD_KEY = "oldKey";
    static final String TIME = "timeMillis";
    static final String BUCKET = "bucket";

    String of(Part part) {
        if (part instanceof Part.Text text) {
            return language.literal(text.bytes());
        } else if (part instanceof Part.RandomSalt random) {
            return language.call("digits", BUCKET, Filter.Salt.width(random.buckets()));
        }
        List<Source> sources = ((Part.Field) part).sources();
        List<Filter> filters = ((Part.Field) part).filters();
        String value =
                sources.stream().map(this::of).collect(joining(", " + language.literal(delimiter.text()) + ", "));
        value = sources.size() > 1 ? language.call("join", value) : value;
        for (int at = 0; at < filters.size(); at++) {
            boolean takesOwnTime = at == 0 && sources.equals(List.of(new Source.Time()));
            value = takesOwnTime && filters.get(at) instanceof Filter.OfTime spelling
                    ? spelt(language.variable(TIME), spelling)
                    : filtered(value, filters.get(at));
        }
        return value;
    }

    private String of(Source source) {
        if (source instanceof Source.Segments segments) {
            return language.call("segments", language.variable(OLD_KEY), segments.first(), last(segments.last()));
        } else if (source instanceof Source.Column column) {
            return language.call("column", Objects.requireNonNull(columns.get(column.name())));
        }
        return source instanceof Source.Time
                ? spelt(language.variable(TIME), new Filter.Format(TimePattern.DEFAULT))
                : language.variable(OLD_KEY);
    }

    private String filtered(String value, Filter filter) {
        return switch (FilterKind.of(filter)) {
            case SALT -> {
                int buckets = ((Filter.Salt) filter).buckets();
                yield language.call("salt", value, buckets, Filter.Salt.width(buckets));
            }
            case PAD -> language.call("pad", value, ((Filter.Pad) filter).width());
            case SLICE ->
                language.call("slice", value, ((Filter.Slice) filter).first(), last(((Filter.Slice) filter).last()));
            case REVERSE -> language.call("reverse", value);
            case REVERSE_DOMAIN -> language.call("reverseDomain", value);
            case TO_BYTES -> language.call("toBytes", value, ((Filter.ToBytes) filter).width());
            case FROM_BYTES -> language.call("fromBytes", value);
            case FLIP_SIGN -> language.call("flipSign", value);
            case REVERSE_TIME, FORMAT, EPOCH -> spelt(language.call("parseTime", value), (Filter.OfTime) filter);
        };
    }

    private String spelt(String millis, Filter.OfTime spelling) {
        if (spelling instanceof Filter.Format format) {
            String pattern = format.pattern().pieces().stream()
                    .map(Expressions::strftime)
                    .collect(joining());
            return language.call("formatTime", millis, language.literal(RowKey.of(pattern.getBytes(ISO_8859_1))));
        } else if (spelling instanceof Filter.Epoch epoch) {
            return language.call("epoch", millis, epoch.millis() ? "1, 13" : "1000, 10");
        }
        return language.call("reverseTime", millis);
    }

    private static String strftime(TimePattern.Piece piece) {
        if (piece instanceof TimePattern.Literal literal) {
            return new String(literal.bytes().toBytes(), ISO_8859_1).replace("%", "%%");
        }
        return switch ((TimePattern.Unit) piece) {
            case YEAR -> "%Y";
            case YEAR_OF_CENTURY -> "%y";
            case MONTH -> "%m";
            case DAY -> "%d";
            case HOUR -> "%H";
            case MINUTE -> "%M";
            case SECOND -> "%S";
            case MILLISECOND -> "%L";
        };
    }

    private static int last(int position) {
        return position == Source.Segments.END ? -1 : position;
    }
}

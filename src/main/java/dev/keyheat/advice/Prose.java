package dev.keyheat.advice;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.time.Moment;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sentences whose keys stay apart from their words until they are shown, so that the keys can be styled or hidden. */
public final class Prose {
    private static final int LONGEST_KEY = 120;

    private sealed interface Piece {}

    private record Words(String text) implements Piece {}

    private record Key(RowKey key) implements Piece {}

    private record Time(Moment moment) implements Piece {}

    private final List<Piece> pieces;

    private Prose(List<Piece> pieces) {
        this.pieces =
                pieces.stream().filter(piece -> !piece.equals(new Words(""))).toList();
    }

    /** Fills each <code>{}</code> with the next value. Whatever comes from the log's keys must be a {@link RowKey}. */
    public static Prose of(String pattern, Object... values) {
        String[] between = pattern.split("\\{}", -1);
        if (between.length != values.length + 1) {
            throw new IllegalArgumentException(values.length + " values do not fit: " + pattern);
        }
        List<Piece> pieces = new ArrayList<>(List.of(new Words(between[0])));
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof Prose inner) {
                pieces.addAll(inner.pieces);
            } else if (values[i] instanceof Moment moment) {
                pieces.add(new Time(moment));
            } else if (values[i] instanceof RowKey key && key.length() > LONGEST_KEY) {
                pieces.addAll(List.of(new Key(key.slice(0, LONGEST_KEY)), new Words("...")));
            } else {
                pieces.add(values[i] instanceof RowKey key ? new Key(key) : new Words(values[i].toString()));
            }
            pieces.add(new Words(between[i + 1]));
        }
        return new Prose(pieces);
    }

    /** The first few of some items, as {@code a, b, c and 4 more}. */
    public static Prose list(List<?> items, int most) {
        int shown = Math.min(most, items.size());
        Prose list = of("{}", items.get(0));
        for (int i = 1; i < shown; i++) {
            list = of(i == items.size() - 1 ? "{} and {}" : "{}, {}", list, items.get(i));
        }
        return shown == items.size() ? list : of("{} and {} more", list, items.size() - shown);
    }

    /** This, a space, and one more sentence. */
    public Prose then(String pattern, Object... values) {
        Prose next = of(" " + pattern, values);
        return new Prose(Stream.concat(pieces.stream(), next.pieces.stream()).toList());
    }

    /** The same with its times as they are in a zone. Otherwise they are shown in UTC, and say so. */
    public Prose in(ZoneId zone) {
        return new Prose(pieces.stream()
                .map(piece -> piece instanceof Time time ? new Words(time.moment.show(zone)) : piece)
                .toList());
    }

    /** Plain text, with each key in quotes. */
    public String show(KeyStyle style) {
        return String.join("", map(words -> words, key -> '"' + style.show(key) + '"'));
    }

    /** Its words and its keys in order, each made into something its own way. No words are empty. */
    public <T> List<T> map(Function<String, T> words, Function<RowKey, T> keys) {
        return pieces.stream()
                .map(piece -> piece instanceof Key key
                        ? keys.apply(key.key)
                        : words.apply(piece instanceof Time time ? time.moment.toString() : ((Words) piece).text))
                .toList();
    }

    @Override
    public String toString() {
        return show(KeyStyle.TEXT);
    }
}

package dev.keyheat.schema.internal.layout;

import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.template.internal.KeyPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The ways to cut values that are no text. Each hands the parts that it has not worked out to be cut further. */
final class BinaryCutter {
    private final Values values;
    private final Function<Values, List<Piece>> further;

    BinaryCutter(Values values, Function<Values, List<Piece>> further) {
        this.values = values;
        this.further = further;
    }

    /** Framed text comes first, since a length and a few digits can read as a time. */
    Optional<List<Piece>> atFramedTextOrATime() {
        return TextInBytes.framed(values)
                .map(found -> Piece.followed(List.of(found.text()), found.rest(), further))
                .or(() -> TimeFinder.find(values).map(time -> Piece.around(values, time, further)))
                .or(this::aroundASnowflake);
    }

    private Optional<List<Piece>> aroundASnowflake() {
        return Snowflakes.start(values).stream()
                .mapToObj(start -> Piece.around(
                        values.slice(0, start),
                        Piece.whole("", values.slice(start, start + Long.BYTES), new Encoding.BigEndian(false)),
                        values.slice(start + Long.BYTES, null),
                        further))
                .findFirst();
    }

    /** Whether nothing but text comes ahead of a mark. */
    boolean endsText(String mark) {
        if (!values.nearlyAll(text -> text.indexOf(mark) > 0 && Values.isText(text.substring(0, text.indexOf(mark))))) {
            return false;
        }
        // A zero byte is more likely the top of a number, unless it is needed to end text of any length.
        Values before = values.map(text -> text.substring(0, Math.max(0, text.indexOf(mark))));
        int fromMark = values.map(text -> text.substring(Math.max(0, text.indexOf(mark))))
                .width();
        return mark.charAt(0) != 0
                || (before.width() == KeyPattern.OPEN && fromMark != Long.BYTES && fromMark != Integer.BYTES);
    }

    /** For whole numbers and then one more byte, which is always the same delimiter. */
    Optional<List<Piece>> atALastMark() {
        Values last = values.slice(-1, null);
        boolean oneByteOver = values.width() > 1 && values.width() % Integer.BYTES == 1;
        if (!oneByteOver || values.isConstant() || !last.isConstant() || !last.nearlyAll(Marks.STRONG::contains)) {
            return Optional.empty();
        }
        Piece end = Piece.text(last.present().get(0), values.slice(0, 0));
        return Optional.of(Stream.concat(further.apply(values.slice(0, -1)).stream(), Stream.of(end))
                .toList());
    }

    /** A zero just ahead of bare text is a delimiter, and no last byte of the number before it. */
    Optional<List<Piece>> atLaterText() {
        return TextInBytes.laterStart(values).stream()
                .mapToObj(start -> {
                    Values text = values.slice(start, null);
                    boolean delimited = start > 1
                            && values.slice(start - 1, start).nearlyAll("\0"::equals)
                            && TextInBytes.framed(text).isEmpty();
                    String mark = delimited ? "\0" : "";
                    return Piece.followed(
                            further.apply(values.slice(0, start - mark.length())),
                            text,
                            rest -> Piece.behind(mark, further.apply(rest)));
                })
                .findFirst();
    }

    /** By what stands at each place. It always gives some pieces. */
    List<Piece> intoNumbers() {
        return numbersAndText().stream()
                .flatMap(piece -> piece.whole() || piece.values().isBinary()
                        ? Stream.of(piece)
                        : further.apply(piece.values()).stream())
                .toList();
    }

    /** Text of any length may have a number of the usual width behind it. */
    private List<Piece> numbersAndText() {
        for (int width : new int[] {Integer.BYTES, Long.BYTES}) {
            Values text = values.slice(0, -width);
            if (values.width() == KeyPattern.OPEN && text.shortest() > 1 && text.nearlyAll(Values::isText)) {
                List<Piece> pieces = new ArrayList<>(List.of(Piece.text("", text)));
                pieces.addAll(new FixedColumns(values.slice(-width, null)).cutBinary());
                return pieces;
            }
        }
        return new FixedColumns(values).cutBinary();
    }
}

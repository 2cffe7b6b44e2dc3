package dev.keyheat.schema.internal.layout;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.schema.internal.model.Digits;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.Epoch;
import dev.keyheat.schema.internal.model.LooseDates;
import dev.keyheat.schema.internal.model.WrittenDate;
import dev.keyheat.template.internal.KeyPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/** Cuts a row type's keys into pieces: at every delimiter that nearly all have, and then inside what is left. */
final class Cutter {
    /** At the start of a value these belong to it, as the plus of a telephone number does. */
    private static final List<String> LEADING = List.of("+", "*");

    /** Such as a longitude, whose sign is no delimiter. A negated time is longer. */
    private static final Pattern NEGATIVE_AMOUNT = Pattern.compile("-\\d{1,6}\\.\\d+");

    /** The length of ids that start with a time, by their digits: a ULID, and an object id. */
    private static final Map<Digits, Integer> TIMED_IDS = Map.of(Digits.BASE_32, 26, Digits.HEX, 24);

    /** A name such as {@code disk_io} or {@code p99.latency}. */
    private static final Pattern WORDS = Pattern.compile("\\p{Alpha}[\\p{Alnum}_. -]*");

    /** Firebase makes its ids from the clock, with a dash and an underscore among their digits. */
    private static final Pattern PUSH_ID = Pattern.compile("-[-\\w]{19}");

    /** A random id of this alphabet has a capital in it, as a rule. */
    private static final Pattern BASE_64 = Pattern.compile("(?=.*\\p{Upper})[-\\w]+");

    /** Past so many cuts, the rest of the key stays one piece. */
    private static final int MOST_CUTS = 24;

    private final Marks marks;
    private int cuts;

    Cutter(Marks marks) {
        this.marks = marks;
    }

    /** The first piece has whatever separator the keys start with. An empty last piece holds one that they end with. */
    List<Piece> cut(Values keys) {
        List<Piece> pieces = new ArrayList<>();
        List<Piece> parted = NestedValues.cutAround(keys, this::split).orElseGet(() -> split(keys));
        for (Piece piece : Compounds.join(Brackets.closed(parted))) {
            pieces.addAll(piece.whole() ? List.of(piece) : Piece.behind(piece.separator(), aroundTime(piece.values())));
        }
        String main = marks.mainDelimiter(pieces);
        List<Piece> joined = joinWeak(pieces, main);
        List<Piece> result = new ArrayList<>();
        for (Piece piece : joined) {
            boolean cuttable = main.isEmpty() && !piece.whole();
            result.addAll(
                    cuttable
                            ? Piece.behind(piece.separator(), new FixedColumns(piece.values()).cutText())
                            : List.of(piece));
        }
        return result;
    }

    private List<Piece> split(Values values) {
        if (values.isBinary()) {
            return splitBinary(values);
        } else if (values.nearlyAll(PUSH_ID)) {
            return List.of(Piece.whole("", values, Encoding.TEXT));
        } else if (values.nearlyAll(NEGATIVE_AMOUNT)) {
            return List.of(Piece.text("", values));
        } else if (cuts < MOST_CUTS && values.nearlyAll(LooseDates.MARKED.asPredicate())) {
            return aroundAMarkedDate(values);
        }
        Optional<String> first = marks.candidates()
                .filter(mark -> cuts < MOST_CUTS
                        && values.nearlyAll(text -> text.indexOf(mark) >= (LEADING.contains(mark) ? 1 : 0)))
                .findFirst();
        OptionalInt padded = cuts < MOST_CUTS
                        && first.filter(mark -> !Marks.WEAK.contains(mark)).isEmpty()
                ? FixedColumns.endOfPadding(values)
                : OptionalInt.empty();
        if (padded.isPresent()) {
            cuts++;
            return Piece.followed(
                    List.of(Piece.whole("", values.slice(0, padded.getAsInt()), new Encoding.Padded(' '))),
                    values.slice(padded.getAsInt(), null),
                    this::split);
        }
        return first.map(mark -> Marks.WEAK.contains(mark) && endsInAnId(values, mark)
                        ? splitAtLast(values, mark)
                        : splitAtFirst(values, mark))
                .orElseGet(() -> List.of(Piece.text("", values)));
    }

    private List<Piece> aroundAMarkedDate(Values values) {
        cuts++;
        return Piece.around(
                values.upTo(LooseDates.MARKED),
                Piece.whole("", values.matching(LooseDates.MARKED), new WrittenDate()),
                values.behind(LooseDates.MARKED),
                this::split);
    }

    /** Whether some words hold the mark themselves, as {@code net_in} does, and an id of one width follows them. Only counting from the end finds it. */
    private static boolean endsInAnId(Values values, String mark) {
        // A few odd keys with other marks do not count, so the number of marks must have no usual value.
        Values repeated = values.map(text -> mark.repeat(Values.count(text, mark)));
        Values last = values.map(text -> text.substring(text.lastIndexOf(mark) + 1));
        return repeated.width() == KeyPattern.OPEN
                && last.width() > 0
                && last.nearlyAll(text -> text.chars().anyMatch(Character::isDigit))
                && values.nearlyAll(text -> text.contains(mark)
                        && WORDS.matcher(text.substring(0, text.lastIndexOf(mark)))
                                .matches());
    }

    private List<Piece> splitAtLast(Values values, String mark) {
        cuts++;
        return List.of(
                Piece.text(
                        "", values.map(text -> text.contains(mark) ? text.substring(0, text.lastIndexOf(mark)) : null)),
                Piece.text(
                        mark,
                        values.map(text -> text.contains(mark) ? text.substring(text.lastIndexOf(mark) + 1) : null)));
    }

    private List<Piece> splitAtFirst(Values values, String mark) {
        cuts++;
        // An id of one width may have the mark among its digits, as base 64 does, so a place where all keys have it
        // comes first.
        int usual = (int) Sampling.median(values.present().stream().mapToDouble(text -> text.indexOf(mark)));
        boolean fixed = Marks.WEAK.contains(mark)
                && values.nearlyAll(text -> text.startsWith(mark, usual)
                        && BASE_64.matcher(text).region(0, usual).matches());
        ToIntFunction<String> place = text -> fixed && text.startsWith(mark, usual) ? usual : text.indexOf(mark);
        Values left = values.map(text -> text.contains(mark) ? text.substring(0, place.applyAsInt(text)) : null);
        Values right =
                values.map(text -> text.contains(mark) ? text.substring(place.applyAsInt(text) + mark.length()) : null);
        List<Piece> pieces = new ArrayList<>(left.isEmpty() ? List.of() : split(left));
        pieces.addAll(Piece.behind(mark, split(right)));
        return pieces;
    }

    /** Any byte may occur inside a binary number, so a delimiter counts only where nothing but text comes before it. */
    private List<Piece> splitBinary(Values values) {
        BinaryCutter binary = new BinaryCutter(values, this::split);
        if (cuts++ >= MOST_CUTS) {
            return binary.intoNumbers();
        }
        return binary.atFramedTextOrATime()
                .or(() -> marks.candidates()
                        .filter(mark ->
                                !Marks.WEAK.contains(mark) && !Brackets.MARKS.contains(mark) && binary.endsText(mark))
                        .findFirst()
                        .map(mark -> splitAtFirst(values, mark)))
                .or(binary::atALastMark)
                .or(binary::atLaterText)
                .orElseGet(binary::intoNumbers);
    }

    /** Cuts a time out of text that has no delimiter. */
    private List<Piece> aroundTime(Values values) {
        Optional<TimeFinder.Found> found =
                values.isEmpty() || cuts >= 2 * MOST_CUTS ? Optional.empty() : TimeFinder.find(values);
        if (found.isEmpty()) {
            return List.of(Piece.text("", values));
        }
        cuts++;
        TimeFinder.Found time = found.get();
        boolean timedId = time.start() == 0
                && time.encoding() instanceof Epoch epoch
                && TIMED_IDS.getOrDefault(epoch.digits(), 0) == values.width()
                && (epoch.digits() != Digits.HEX || epoch.unit() == TimeUnit.SECONDS);
        return timedId
                ? List.of(Piece.whole("", values, time.encoding()))
                : Piece.around(values, time, this::aroundTime);
    }

    private List<Piece> joinWeak(List<Piece> pieces, String main) {
        List<Piece> joined = new ArrayList<>();
        for (int at = 0; at < pieces.size(); at++) {
            Piece piece = pieces.get(at);
            int last = joined.size() - 1;
            boolean delimits = piece.separator().equals(main) && marks.letsAWeakMarkDelimit();
            if (last >= 0
                    && Marks.isWeak(piece.separator())
                    && !delimits
                    && !piece.whole()
                    && !joined.get(last).whole()
                    && !Counters.part(joined.get(last).values(), piece.values(), weaklyTied(pieces, at, main))) {
                Piece before = joined.remove(last);
                joined.add(Piece.text(before.separator(), Piece.joined(List.of(before, piece))));
            } else {
                joined.add(piece);
            }
        }
        return joined;
    }

    /** A piece, and those behind it that only weak marks set apart. */
    private static Values weaklyTied(List<Piece> pieces, int from, String main) {
        long more = pieces.stream()
                .skip(from + 1L)
                .takeWhile(piece ->
                        Marks.isWeak(piece.separator()) && !piece.separator().equals(main) && !piece.whole())
                .count();
        return Piece.joined(pieces.subList(from, from + 1 + (int) more));
    }
}

package dev.keyheat.schema.internal.layout;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.text.Signs;
import dev.keyheat.schema.internal.model.Digits;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.LooseDates;
import dev.keyheat.template.internal.KeyPattern;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts a row type's keys into pieces: at every delimiter that nearly all have, and then inside what is left. */
final class Cutter {
    /** Those that rarely occur inside a value come first. The very first is that of Bigtable's ordered code. */
    static final List<String> STRONG = List.of(
            "\0\1", "#", "|", "\0", "\u001F", "\t", "/", ":", ";", "~", "^", "!", ",", "?", "&", "$", "\\", "`", "%23",
            "%2F", "%7C");

    /** These are common inside one value, as in {@code host-042}. They separate only where no stronger one does. */
    private static final List<String> WEAK = List.of("@", "_", ".", "->", "-", " ", "++", "+", "*", ">");

    /** At the start of a value these belong to it, as the plus of a telephone number does. */
    private static final List<String> LEADING = List.of("+", "*");

    /** It follows {@code https} in a URL, and parts no other fields. */
    private static final String BEHIND_A_SCHEME = "://";

    /** Ties a name to its value. It is the delimiter only if a key has no other, and it follows no name. */
    private static final String LABEL = "=";

    private static final List<String> ALL = Stream.of(STRONG, Signs.ALL, List.of(LABEL), Brackets.MARKS, WEAK)
            .flatMap(List::stream)
            .toList();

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

    private final String preferred;
    private final boolean fixedDelimiter;
    private int cuts;

    /**
     * @param preferred the delimiter that the row type's prefix or the log suggests; empty if none does
     * @param fixedDelimiter whether the user chose it, so that it separates whatever else the keys hold
     */
    Cutter(String preferred, boolean fixedDelimiter) {
        this.preferred = preferred;
        this.fixedDelimiter = fixedDelimiter;
    }

    /** The first piece has whatever separator the keys start with. An empty last piece holds one that they end with. */
    List<Piece> cut(Values keys) {
        List<Piece> pieces = new ArrayList<>();
        List<Piece> parted = NestedValues.cutAround(keys, this::split).orElseGet(() -> split(keys));
        for (Piece piece : Compounds.join(Brackets.closed(parted))) {
            pieces.addAll(piece.whole() ? List.of(piece) : Piece.behind(piece.separator(), aroundTime(piece.values())));
        }
        String main = mainDelimiter(pieces);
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

    /** The separator of the highest rank between some values; empty if they have none. */
    String mainDelimiter(List<Piece> all) {
        List<Piece> pieces =
                all.size() > 1 && Extensions.isOne(all.get(all.size() - 1)) ? all.subList(0, all.size() - 1) : all;
        int end = pieces.size();
        while (end > 0 && pieces.get(end - 1).values().isConstant()) {
            end--;
        }
        // The mark ahead of a constant ending, as in a/b#meta, says nothing of how the values are parted.
        List<Piece> values = pieces.subList(0, end);
        List<String> parting = IntStream.range(1, end)
                .filter(at -> !fixedDelimiter && partsValues(values.get(at - 1), values.get(at)))
                .mapToObj(at -> values.get(at).separator())
                .toList();
        String ofValues = strongest(values);
        if (!ofValues.isEmpty() && parting.contains(ofValues)) {
            return ofValues;
        }
        // Nor does one that stands only within a namespace, as in urn:li:member:17.
        return parting.stream()
                .filter(STRONG::contains)
                .min(Comparator.comparingInt(Cutter::rankOf))
                .orElseGet(() -> strongest(pieces));
    }

    /** A weak mark may lie inside a name, but not beside a time. */
    private static boolean partsValues(Piece left, Piece right) {
        return left.encoding().isTime()
                || right.encoding().isTime()
                || (!isWeak(right.separator()) && !left.values().isConstant());
    }

    private String strongest(List<Piece> pieces) {
        List<String> used = pieces.stream()
                .skip(1)
                .map(Piece::separator)
                .filter(separator -> !separator.isEmpty() && !separator.equals(LABEL) && !Brackets.areIn(separator))
                .toList();
        boolean binary = pieces.stream().anyMatch(piece -> piece.encoding().isBinary());
        return candidates()
                .filter(mark -> !binary || !WEAK.contains(mark))
                .flatMap(mark -> used.stream()
                        .filter(separator -> separator.contains(mark) && !separator.equals(BEHIND_A_SCHEME)))
                .findFirst()
                .map(first -> fixedDelimiter || !isWeak(first)
                        ? first
                        : besideATime(pieces, first)
                                .or(() -> Brackets.betweenValues(pieces).filter(Cutter::holdsAStrongMark))
                                .orElse(first))
                .or(() -> Brackets.betweenValues(pieces))
                .or(() -> Optional.of(LABEL).filter(mark -> followsAValue(mark, pieces)))
                .orElse("");
    }

    private static boolean holdsAStrongMark(String separator) {
        return STRONG.stream().anyMatch(separator::contains);
    }

    private static boolean followsAValue(String mark, List<Piece> pieces) {
        return IntStream.range(1, pieces.size())
                .anyMatch(at -> pieces.get(at).separator().equals(mark)
                        && !pieces.get(at - 1).values().isConstant()
                        && !pieces.get(at).values().isEmpty());
    }

    /**
     * Names hold weak marks and times end at them, so the one beside a time is the delimiter if it parts more values than
     * another does, or all of them. A space there always is, and so is the mark behind the row type's prefix.
     */
    private Optional<String> besideATime(List<Piece> pieces, String other) {
        long values =
                pieces.stream().filter(piece -> !piece.values().isConstant()).count();
        return IntStream.range(1, pieces.size())
                .filter(at -> pieces.get(at - 1).encoding().isTime()
                        || pieces.get(at).encoding().isTime())
                .mapToObj(at -> pieces.get(at).separator())
                .filter(Cutter::isWeak)
                .filter(mark -> mark.equals(" ")
                        || mark.equals(preferred)
                        || valuesPartedBy(mark, pieces) > Math.min(values - 1, valuesPartedBy(other, pieces)))
                .findFirst();
    }

    /** How many of the stretches between a mark's places vary. */
    private static int valuesPartedBy(String mark, List<Piece> pieces) {
        int count = 0;
        boolean counted = false;
        for (Piece piece : pieces) {
            counted &= !piece.separator().equals(mark);
            if (!counted && !piece.values().isConstant()) {
                counted = true;
                count++;
            }
        }
        return count;
    }

    /** The lower, the likelier that it parts a key's main fields. */
    static int rankOf(String separator) {
        return (int) ALL.stream().takeWhile(mark -> !separator.contains(mark)).count();
    }

    static boolean isWeak(String separator) {
        return !separator.isEmpty() && separator.chars().allMatch(mark -> WEAK.contains(Character.toString(mark)));
    }

    private Stream<String> candidates() {
        return fixedDelimiter && !preferred.isEmpty()
                ? Stream.concat(Stream.of(preferred), ALL.stream())
                : ALL.stream();
    }

    private List<Piece> split(Values values) {
        if (values.isBinary()) {
            return splitBinary(values);
        } else if (values.nearlyAll(PUSH_ID)) {
            return List.of(Piece.whole("", values, Encoding.TEXT));
        } else if (cuts < MOST_CUTS && values.nearlyAll(LooseDates.MARKED.asPredicate())) {
            return aroundAMarkedDate(values);
        }
        Optional<String> first = candidates()
                .filter(mark -> cuts < MOST_CUTS
                        && values.nearlyAll(text -> text.indexOf(mark) >= (LEADING.contains(mark) ? 1 : 0)))
                .findFirst();
        OptionalInt padded =
                cuts < MOST_CUTS && first.filter(mark -> !WEAK.contains(mark)).isEmpty()
                        ? FixedColumns.endOfPadding(values)
                        : OptionalInt.empty();
        if (padded.isPresent()) {
            cuts++;
            return Piece.followed(
                    List.of(Piece.whole("", values.slice(0, padded.getAsInt()), new Encoding.Padded(' '))),
                    values.slice(padded.getAsInt(), null),
                    this::split);
        }
        return first.map(mark -> WEAK.contains(mark) && endsInAnId(values, mark)
                        ? splitAtLast(values, mark)
                        : splitAtFirst(values, mark))
                .orElseGet(() -> List.of(Piece.text("", values)));
    }

    private List<Piece> aroundAMarkedDate(Values values) {
        cuts++;
        return Piece.around(
                values.upTo(LooseDates.MARKED),
                Piece.whole("", values.matching(LooseDates.MARKED), new Encoding.WrittenDate()),
                values.behind(LooseDates.MARKED),
                this::split);
    }

    /** Whether some words hold the mark themselves, as {@code net_in} does, and an id of one width follows them. Only counting from the end finds it. */
    private static boolean endsInAnId(Values values, String mark) {
        // A few odd keys with other marks do not count, so the number of marks must have no usual value.
        Values marks = values.map(text -> mark.repeat(Values.count(text, mark)));
        Values last = values.map(text -> text.substring(text.lastIndexOf(mark) + 1));
        return marks.width() == KeyPattern.OPEN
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
        boolean fixed = WEAK.contains(mark)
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
                .or(() -> candidates()
                        .filter(mark -> !WEAK.contains(mark) && !Brackets.MARKS.contains(mark) && binary.endsText(mark))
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
                && time.encoding() instanceof Encoding.Epoch epoch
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
            boolean delimits = piece.separator().equals(main)
                    && (isWeak(preferred)
                            || preferred.isEmpty()
                            || Brackets.MARKS.contains(preferred)
                            || fixedDelimiter);
            if (last >= 0
                    && isWeak(piece.separator())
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
                .takeWhile(
                        piece -> isWeak(piece.separator()) && !piece.separator().equals(main) && !piece.whole())
                .count();
        return Piece.joined(pieces.subList(from, from + 1 + (int) more));
    }
}

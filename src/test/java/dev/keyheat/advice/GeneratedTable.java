package dev.keyheat.advice;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.index.AccessIndex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table of one to four row types drawn from a seed. The right advice is known from how each type is made. */
final class GeneratedTable {
    static final int ACCESSES = 24_000;

    /** What an expert would do to a row type's key. */
    enum Cure {
        NONE,
        REVERSE,
        LEAD_WITH_ID,
        SALT
    }

    enum Design {
        ENTITY(null, Cure.NONE),
        ENTITY_PARTS(null, Cure.NONE),
        HISTORY(null, Cure.NONE),
        RANDOM_ROWS(null, Cure.NONE),
        COUNTER(Kind.SEQUENTIAL_ID, Cure.REVERSE),
        QUEUE(Kind.SEQUENTIAL_ID, Cure.SALT),
        READINGS(Kind.TIMESTAMP_FIRST, Cure.LEAD_WITH_ID),
        SCANNED_READINGS(Kind.TIMESTAMP_FIRST, Cure.SALT),
        EVENTS(Kind.TIMESTAMP_FIRST, Cure.SALT),
        ZONED_READINGS(Kind.LOW_CARDINALITY_PREFIX, Cure.LEAD_WITH_ID),
        TENANT_EVENTS(Kind.HOT_PREFIX, Cure.SALT);

        final Kind cause;
        final Cure cure;

        Design(Kind cause, Cure cure) {
            this.cause = cause;
            this.cure = cure;
        }
    }

    record Type(Design design, String head, List<KeySpelling.Field> fields) {}

    private static final List<Design> FAULTY =
            Stream.of(Design.values()).filter(design -> design.cause != null).toList();

    final List<Type> types = new ArrayList<>();
    private final List<Type> turns = new ArrayList<>();
    private final KeySpelling spelling;
    private final int millisEach;

    GeneratedTable(int seed) {
        Random random = new Random(Encodings.mix(seed));
        millisEach = List.of(1, 2, 5, 40).get(random.nextInt(4));
        spelling = new KeySpelling(random, millisEach);
        int faulty = List.of(0, 1, 1, 1, 2, 2).get(random.nextInt(6));
        int healthy = faulty == 0 ? 1 + random.nextInt(3) : random.nextInt(3);
        // Two row types of one shape are one with a category in front, so no two here have the same fields.
        List<Design> sound = new ArrayList<>(List.of(
                Design.ENTITY_PARTS, Design.HISTORY, random.nextBoolean() ? Design.ENTITY : Design.RANDOM_ROWS));
        Collections.shuffle(sound, random);
        List<Design> designs = new ArrayList<>(sound.subList(0, healthy));
        if (faulty == 1) {
            designs.add(FAULTY.get(random.nextInt(FAULTY.size())));
        } else if (faulty == 2) {
            designs.add(random.nextInt(3) == 0 ? Design.QUEUE : Design.COUNTER);
            designs.add(List.of(Design.READINGS, Design.SCANNED_READINGS, Design.EVENTS)
                    .get(random.nextInt(3)));
        }
        boolean headless = designs.size() == 1 && random.nextBoolean();
        for (Design design : designs) {
            Type type = new Type(design, headless ? "" : spelling.head(types.size()), fields(design, random));
            types.add(type);
            turns.addAll(Collections.nCopies(design.cause == null ? 1 : faulty == 1 ? 6 : 2, type));
        }
    }

    AccessIndex index() {
        return Logs.of(ACCESSES, this::access);
    }

    Type typeOf(int access) {
        return turns.get(Encodings.any(access + 77_000_000L, turns.size()));
    }

    Access access(int i) {
        Type type = typeOf(i);
        long time = (long) i * millisEach;
        if (i % 50 == 49 && i > 2_000 && (type.design == Design.QUEUE || type.design == Design.SCANNED_READINGS)) {
            RowKey one = RowKey.ofEscaped(type.head + spelling.join(type.fields.subList(0, 1), i - 1_100));
            RowKey other = RowKey.ofEscaped(type.head + spelling.join(type.fields.subList(0, 1), i - 100));
            boolean rising = one.compareTo(other) < 0;
            return TestLog.access(time, Operation.SCAN, "")
                    .key(rising ? one : other)
                    .scan(new Scan(rising ? other : one, Access.UNKNOWN, Access.UNKNOWN, ""));
        }
        boolean read = (type.design == Design.ENTITY || type.design == Design.ENTITY_PARTS) && i % 3 > 0;
        return TestLog.access(time, read ? Operation.READ : Operation.WRITE, key(type, i));
    }

    String key(Type type, int access) {
        return type.head + spelling.join(type.fields, access);
    }

    @Override
    public String toString() {
        return types.stream().map(type -> type.design + " " + key(type, 5_001)).collect(Collectors.joining(", "))
                + ", every " + millisEach + " ms";
    }

    private List<KeySpelling.Field> fields(Design design, Random random) {
        int entities = 300 + random.nextInt(700);
        IntUnaryOperator entity = i -> Encodings.any(i, entities);
        int zones = 2 + random.nextInt(2);
        return switch (design) {
            case ENTITY -> List.of(spelling.id("who", entity, true));
            case ENTITY_PARTS ->
                List.of(spelling.id("who", entity, false), spelling.category(i -> Encodings.any(~i, 3)));
            case HISTORY -> List.of(spelling.id("who", entity, false), spelling.time());
            case RANDOM_ROWS -> List.of(spelling.unique());
            case COUNTER, QUEUE -> List.of(spelling.counter());
            case READINGS, SCANNED_READINGS -> List.of(spelling.time(), spelling.id("who", entity, true));
            case EVENTS -> List.of(spelling.time(), spelling.unique());
            case ZONED_READINGS ->
                List.of(
                        spelling.category(i -> Encodings.any(~i, zones)),
                        spelling.time(),
                        spelling.id("who", entity, true));
            case TENANT_EVENTS ->
                List.of(
                        spelling.id("tenant", i -> Encodings.any(~i, 5) < 3 ? 41 : Encodings.any(i, 90), false),
                        spelling.time(),
                        spelling.unique());
        };
    }
}

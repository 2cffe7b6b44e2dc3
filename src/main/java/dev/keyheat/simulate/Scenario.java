package dev.keyheat.simulate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.JsonField;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.BadTime;
import dev.keyheat.access.internal.time.Dates;
import dev.keyheat.access.internal.time.TimeSpelling;
import dev.keyheat.template.KeyTemplate;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A table and its traffic. As a source it feeds its log in time order on one thread, the same every time. The traffic
 * follows from the seed alone, so under another key the same entities make the same requests at the same moments.
 */
public final class Scenario implements AccessSource {
    /** The years that bound a start are those of its own zone, which may be this far from UTC. */
    private static final long LARGEST_OFFSET = 18 * 3_600_000L;

    public static final int MOST_ENTITIES = 5_000_000;

    private static final int VERSION = 1;
    private static final long USUAL_START = 1_736_935_200_000L;

    private final JsonField json;
    private final String title;
    private final String description;
    private final long seed;
    private final TimeRange time;
    private final String entityName;
    private final int entities;
    private final List<Field> fields;
    private final List<Column> columns;
    private final KeyTemplate key;
    private final List<Traffic> traffic;

    private Scenario(JsonField json) {
        this.json = json.only(
                "version",
                "extends",
                "title",
                "description",
                "seed",
                "start",
                "duration",
                "key",
                "entities",
                "families",
                "traffic");
        title = json.optional("title", JsonField::text).orElse(json.origin().replaceFirst(".*[/\\\\]", ""));
        description = json.optional("description", JsonField::text).orElse("");
        seed = json.optional("seed", value -> value.whole(Long.MIN_VALUE, Long.MAX_VALUE))
                .orElse(1L);
        long start = json.optional("start", Scenario::start).orElse(USUAL_START);
        long duration = Lengths.duration(json.get("duration"));
        time = new TimeRange(start, start + duration);
        JsonField population = json.get("entities").only("name", "count", "fields");
        entityName = population.optional("name", JsonField::text).orElse("entity");
        entities = (int) population.get("count").whole(1, MOST_ENTITIES);
        FieldReader reader = new FieldReader(entities, population.get("fields"));
        fields = reader.fields();
        columns = json.optional("families", families -> reader.columns(families, duration))
                .orElse(List.of());
        key = reader.template(json.get("key"));
        ScenarioLimits.requireAtMost(
                json.get("traffic"), json.get("traffic").node().size(), ScenarioLimits.MOST_PARTS, "streams");
        traffic = json.get("traffic").items().stream()
                .map(new TrafficReader(duration, fields)::read)
                .toList();
    }

    public static Scenario read(Path file) {
        return of(JsonField.read(file));
    }

    /** Throws a {@code KeyheatException} that names the field if there is a mistake. */
    public static Scenario of(JsonField json) {
        json.requireVersion(VERSION, "scenario");
        ObjectNode whole = json.optional("extends", name -> Scenarios.named(name.oneOf(Scenarios.names())))
                .map(base -> overlay(base.toJson().without(List.of("title", "description")), json.node()))
                .orElseGet(() -> json.node().deepCopy());
        return new Scenario(new JsonField(json.origin(), json.path(), whole.without("extends")));
    }

    /** The whole scenario, which reads back as the same. */
    public ObjectNode toJson() {
        return json.node().deepCopy();
    }

    public String title() {
        return title;
    }

    public String description() {
        return description;
    }

    public long seed() {
        return seed;
    }

    public TimeRange time() {
        return time;
    }

    /** What one entity is called: "vehicle". */
    public String entityName() {
        return entityName;
    }

    /** How many entities there are at the start. */
    public int entities() {
        return entities;
    }

    /** The names of an entity's fields, which a key can use and the log carries as further columns. */
    public List<String> fieldNames() {
        return fields.stream().map(Field::name).toList();
    }

    public KeyTemplate key() {
        return key;
    }

    /** The usual requests a second of all streams together, apart from bursts and rhythms. */
    public double rate() {
        return traffic.stream()
                .mapToDouble(stream -> rate(stream) * stream.active().length() / time.length())
                .sum();
    }

    /** How many requests all streams make on average, bursts included. One may be logged as several accesses. */
    public double requests() {
        return traffic.stream().mapToDouble(new ScenarioLimits(this)::requests).sum();
    }

    /** Throws a {@code KeyheatException} if the scenario is too large to run, as {@link #feed} does first. */
    public void checkLimits() {
        new ScenarioLimits(this).check();
    }

    /** The milliseconds between one entity's requests, if the first stream goes round the entities. */
    public OptionalLong interval() {
        return traffic.get(0).timing() instanceof Traffic.Rounds rounds
                ? OptionalLong.of(rounds.every())
                : OptionalLong.empty();
    }

    /** Whether the first stream goes round the entities in the order of their ids. */
    public boolean inIdOrder() {
        return traffic.get(0).timing() instanceof Traffic.Rounds rounds && rounds.inIdOrder();
    }

    /** Throws a {@code TemplateException} if the key uses anything but the time and the entities' fields. */
    public Scenario withKey(KeyTemplate other) {
        FieldReader.check(other, fields);
        return other.equals(key) ? this : edited(root -> root.put("key", other.toString()));
    }

    public Scenario withTitle(String other, String otherDescription) {
        return edited(root -> root.put("title", other).put("description", otherDescription));
    }

    public Scenario withSeed(long other) {
        return edited(root -> root.put("seed", other));
    }

    public Scenario withEntities(int count) {
        return edited(root -> root.withObjectProperty("entities").put("count", count));
    }

    public Scenario withDuration(long millis) {
        return edited(root -> root.put("duration", Lengths.format(millis)));
    }

    /** Every stream sped up or slowed alike, so that the {@link #rate} is about the one given. */
    public Scenario withRate(double requestsPerSecond) {
        return faster(requestsPerSecond / rate());
    }

    /** Every stream sped up or slowed alike, so that the {@link #interval}, which there must be, is the one given. */
    public Scenario withInterval(long millis) {
        return faster((double) interval().orElseThrow() / millis);
    }

    /** Sets the order of the first stream, which must have an {@link #interval}. */
    public Scenario withIdOrder(boolean inIdOrder) {
        return edited(root -> stream(root, 0).put("order", inIdOrder ? "id" : "shuffled"));
    }

    @Override
    public LogInfo feed(Supplier<AccessSink> sinks, Progress progress) {
        progress.check();
        checkLimits();
        new Simulation(this).run(new Requests(this, sinks.get(), progress), time.end(), progress);
        return LogInfo.of(title, "simulation");
    }

    /** The name of the scenario's document, for messages. */
    String origin() {
        return json.origin();
    }

    List<Field> fields() {
        return fields;
    }

    List<Column> columns() {
        return columns;
    }

    List<Traffic> traffic() {
        return traffic;
    }

    /** The place of a stream in the scenario's document, for messages. */
    JsonField placeOf(Traffic stream) {
        return json.get("traffic").items().get(traffic.indexOf(stream));
    }

    double rate(Traffic stream) {
        return stream.timing() instanceof Traffic.Rounds rounds
                ? entities * 1_000.0 / rounds.every()
                : ((Traffic.Arrivals) stream.timing()).rate();
    }

    private Scenario faster(double factor) {
        return edited(root -> {
            for (int at = 0; at < traffic.size(); at++) {
                if (traffic.get(at).timing() instanceof Traffic.Rounds rounds) {
                    stream(root, at).put("every", Lengths.format(Math.max(1, Math.round(rounds.every() / factor))));
                } else {
                    BigDecimal rate = BigDecimal.valueOf(Math.min(rate(traffic.get(at)) * factor, Long.MAX_VALUE));
                    stream(root, at).put("rate", rate.round(new MathContext(6)).doubleValue());
                }
            }
        });
    }

    private Scenario edited(Consumer<ObjectNode> edit) {
        ObjectNode root = toJson();
        edit.accept(root);
        return new Scenario(new JsonField(json.origin(), json.path(), root));
    }

    private static ObjectNode stream(ObjectNode root, int position) {
        return (ObjectNode) root.get("traffic").get(position);
    }

    /** Each field replaces the base's whole, but for the entities, whose name, count and fields each stand alone. */
    private static ObjectNode overlay(ObjectNode base, JsonNode own) {
        ObjectNode merged = own.deepCopy();
        base.properties().forEach(field -> merged.putIfAbsent(field.getKey(), field.getValue()));
        if (merged.get("entities") instanceof ObjectNode population) {
            base.get("entities")
                    .properties()
                    .forEach(field -> population.putIfAbsent(field.getKey(), field.getValue()));
        }
        return merged;
    }

    private static long start(JsonField json) {
        try {
            long start = TimeSpelling.parseTyped(json.text(), null, null, ZoneOffset.UTC)
                    .millis();
            json.require(
                    start >= Dates.startOf(1971, 1, 1) - LARGEST_OFFSET
                            && start < Dates.startOf(9000, 1, 1) + LARGEST_OFFSET,
                    "in the years 1971 to 8999");
            return start;
        } catch (BadTime e) {
            throw json.mistake("must be a time such as \"2025-01-15T10:00:00Z\"; it is " + json.node() + ".");
        }
    }
}

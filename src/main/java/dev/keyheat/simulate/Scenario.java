package dev.keyheat.simulate;

import static dev.keyheat.simulate.ScenarioDocument.OTHERS;
import static dev.keyheat.simulate.ScenarioDocument.QUERIES;
import static dev.keyheat.simulate.ScenarioDocument.stream;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.JsonField;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.simulate.internal.Merging;
import dev.keyheat.simulate.internal.TableModel;
import dev.keyheat.simulate.internal.Usage;
import dev.keyheat.simulate.internal.query.NamedQuery;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.internal.plain.KeyContext;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table and its traffic. As a source it feeds its log in time order on one thread, the same every time. The traffic
 * follows from the seed alone, so under another key the same entities make the same requests at the same moments.
 */
public final class Scenario implements AccessSource {
    public static final int MOST_ENTITIES = 5_000_000;

    /** A scenario that uses nothing of version 2 can stay at version 1, which every release reads. */
    private static final int VERSION = 2;

    private static final List<String> SINCE_VERSION_2 = List.of(OTHERS, QUERIES, "rows", "history");
    static final String NEEDS_VERSION_2 = "is not part of version 1. Start the scenario with \"version\": 2.";
    private static final long USUAL_HISTORY = 30 * 86_400_000L;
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
    private final List<Scenario> others;
    private final boolean keepsHistory;
    private final boolean declaresHistory;
    private final long history;

    /** The scenario that this one is an edit of, if any, says what a record is: trying another key changes no record. */
    private Scenario(JsonField json, @Nullable Scenario edited) {
        this(
                json.only(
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
                        "traffic",
                        QUERIES,
                        "rows",
                        "history",
                        OTHERS),
                json,
                edited);
    }

    /** One row type of a table. The table gives the title, the seed and the time, and is itself the first row type. */
    private Scenario(JsonField json, JsonField table, @Nullable Scenario edited) {
        this.json = json;
        boolean version2 = table.get("version").whole(1, VERSION) == VERSION;
        for (String field : SINCE_VERSION_2) {
            if (!version2 && json.get(field).isPresent()) {
                throw json.get(field).mistake(NEEDS_VERSION_2);
            }
        }
        title = table.optional("title", JsonField::text).orElse(table.origin().replaceFirst(".*[/\\\\]", ""));
        description = table.optional("description", JsonField::text).orElse("");
        seed = table.optional("seed", value -> value.whole(Long.MIN_VALUE, Long.MAX_VALUE))
                .orElse(1L);
        long start = table.optional("start", ScenarioDocument::start).orElse(USUAL_START);
        long duration = Lengths.duration(table.get("duration"));
        time = new TimeRange(start, start + duration);
        JsonField population = json.get("entities").only("name", "count", "fields");
        entityName = population.optional("name", JsonField::text).orElse("entity");
        entities = (int) population.get("count").whole(1, MOST_ENTITIES);
        FieldReader reader = new FieldReader(entities, population.get("fields"), version2);
        fields = reader.fields();
        columns = json.optional("families", families -> reader.columns(families, duration))
                .orElse(List.of());
        Optional<Boolean> rowPerWrite = json.optional(
                "rows", word -> word.oneOf(List.of("write", "entity")).equals("write"));
        declaresHistory = rowPerWrite.orElse(false);
        history = json.optional("history", Lengths::duration).orElse(USUAL_HISTORY);
        key = version2 && json.equals(table) && !json.get("key").isPresent()
                ? reader.standInKey(rowPerWrite.orElse(true))
                : reader.key(json.get("key"));
        traffic = ScenarioDocument.streams(json, duration, fields);
        boolean asksWhen = traffic.stream()
                .anyMatch(stream -> stream.query().last() > 0
                        || stream.query().named().filter(NamedQuery::usesTime).isPresent());
        if (asksWhen && rowPerWrite.equals(Optional.of(false))) {
            throw json.get("rows").mistake("must be \"write\" where a query asks for the last or the newest rows.");
        }
        keepsHistory = edited != null
                ? edited.keepsHistory
                : rowPerWrite.orElse(asksWhen || FieldReader.pace(key, fields) == Field.Pace.FOLLOWS_CLOCK);
        others = json.optional(OTHERS, list -> others(list, table)).orElse(List.of());
    }

    public static Scenario read(Path file) {
        return of(JsonField.read(file));
    }

    /** Throws a {@code KeyheatException} that names the field if there is a mistake. */
    public static Scenario of(JsonField json) {
        json.requireVersion(VERSION, "scenario");
        ObjectNode whole = json.optional("extends", name -> Scenarios.named(name.oneOf(Scenarios.names())))
                .map(base ->
                        ScenarioDocument.overlay(base.toJson().without(List.of("title", "description")), json.node()))
                .orElseGet(() -> json.node().deepCopy());
        return new Scenario(new JsonField(json.origin(), json.path(), whole.without("extends")), null);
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

    /** The key of the first row type, as the entities and their fields are those of the first. */
    public KeyTemplate key() {
        return key;
    }

    /** Reads the keys that people type for it. For Keyheat's own use: the result's type is internal. */
    public KeyContext keys() {
        return new ScenarioKeys(this);
    }

    /** Plays the writes, and counts those that share a row. For Keyheat's own use: the result's type is internal. */
    public Merging merging(Progress progress) {
        return MergeCounter.count(this, progress);
    }

    /** What the search for a key works on. For Keyheat's own use: the result's type is internal. */
    public TableModel model() {
        return new ScenarioModel(this);
    }

    /** Whether each write is a record of its own, which a key must keep. Otherwise each entity is one. */
    public boolean keepsHistory() {
        return keepsHistory;
    }

    /** Whether the table holds further row types, each with its own key, entities and traffic. */
    public boolean hasOtherRowTypes() {
        return !others.isEmpty();
    }

    /** The usual requests a second of all streams together, apart from bursts and rhythms. */
    public double rate() {
        return rowTypes().stream()
                .flatMapToDouble(type -> type.traffic.stream().mapToDouble(type::meanRate))
                .sum();
    }

    /** How many requests all streams make on average, bursts included. One may be logged as several accesses. */
    public double requests() {
        return rowTypes().stream()
                .flatMapToDouble(type -> type.traffic.stream().mapToDouble(new ScenarioLimits(type)::requests))
                .sum();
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
        return feed(sinks, new Usage(), Optional.empty(), progress);
    }

    LogInfo feed(Supplier<AccessSink> sinks, Usage usage, Optional<MergeCounter> merges, Progress progress) {
        progress.check();
        checkLimits();
        AccessSink sink = sinks.get();
        new Simulation(this, type -> new Requests(type, type == this, sink, usage, merges, progress))
                .run(time.end(), progress);
        return LogInfo.of(title, "simulation");
    }

    /** The name of the scenario's document, for messages. */
    String origin() {
        return json.origin();
    }

    /** This one and then the others, each as a scenario with its own key, entities, columns and streams. */
    List<Scenario> rowTypes() {
        return Stream.concat(Stream.of(this), others.stream()).toList();
    }

    List<Field> fields() {
        return fields;
    }

    Field field(String name) {
        for (Field field : fields) {
            if (field.name().equals(name)) {
                return field;
            }
        }
        throw new IllegalArgumentException("No field is called " + name);
    }

    /** For how many milliseconds the table keeps a row. */
    long history() {
        return history;
    }

    /** Whether the file itself says that each write is a row, so that not even a key with no time moves one. */
    boolean declaresHistory() {
        return declaresHistory;
    }

    List<Column> columns() {
        return columns;
    }

    List<Traffic> traffic() {
        return traffic;
    }

    /** The place of a stream in the scenario's document, for messages. */
    JsonField placeOf(Traffic stream) {
        int at = traffic.indexOf(stream);
        int unnamed = json.get("traffic").node().size();
        return at < unnamed
                ? json.get("traffic").items().get(at)
                : json.get(QUERIES).items().get(at - unnamed);
    }

    /** A stream's usual requests a second, over the whole duration. */
    double meanRate(Traffic stream) {
        return rate(stream) * stream.active().length() / time.length();
    }

    double rate(Traffic stream) {
        return stream.timing() instanceof Traffic.Rounds rounds
                ? entities * 1_000.0 / rounds.every()
                : ((Traffic.Arrivals) stream.timing()).rate();
    }

    private Scenario faster(double factor) {
        return edited(root -> {
            speedUp(root, factor);
            for (int at = 0; at < others.size(); at++) {
                others.get(at).speedUp(root.get(OTHERS).get(at), factor);
            }
        });
    }

    private void speedUp(JsonNode rowType, double factor) {
        for (int at = 0; at < traffic.size(); at++) {
            if (traffic.get(at).timing() instanceof Traffic.Rounds rounds) {
                stream(rowType, at).put("every", Lengths.format(Math.max(1, Math.round(rounds.every() / factor))));
            } else {
                // A query that is made once a day must not stop the whole table from being slowed down.
                double least = traffic.get(at).query().named().isPresent() ? TrafficReader.LEAST_RATE : 0;
                BigDecimal rate =
                        BigDecimal.valueOf(Math.max(least, Math.min(rate(traffic.get(at)) * factor, Long.MAX_VALUE)));
                stream(rowType, at).put("rate", rate.round(new MathContext(6)).doubleValue());
            }
        }
    }

    Scenario edited(Consumer<ObjectNode> edit) {
        ObjectNode root = toJson();
        edit.accept(root);
        return new Scenario(new JsonField(json.origin(), json.path(), root), this);
    }

    private static List<Scenario> others(JsonField list, JsonField table) {

        ScenarioLimits.requireAtMost(list, list.node().size(), ScenarioLimits.MOST_OTHER_ROW_TYPES, "row types");
        return list.items().stream()
                .map(type -> new Scenario(type.only("key", "entities", "families", "traffic"), table, null))
                .toList();
    }
}

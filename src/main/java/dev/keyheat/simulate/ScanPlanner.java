package dev.keyheat.simulate;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Plans a query as a sensible client would under the scenario's key: a request for each run of neighbouring prefixes
 * that it wants, bounded in time where the key allows, with a filter for whatever the key cannot say.
 */
final class ScanPlanner {
    /** One request, for the rows of the given entity among others. With no scan it is a read of one row. */
    record Request(RowKey start, @Nullable Scan scan, int entity, long rowsCrossed) {}

    /** The entities under one prefix that a query wants, of so many there in all. */
    private record Share(int prefix, List<Integer> wanted, int present) {}

    private final Scenario scenario;
    private final Traffic.Query query;
    private final LatestWrites latest;
    private final Entities entities;
    private final KeyLayout layout;
    private final List<RowKey> prefixes;
    private final Map<List<String>, List<Share>> sharesByMatch = new HashMap<>();
    private final Part timeColumn;
    private final KeyTemplate timeValue;
    private final boolean rowForEachWrite;
    private final double writesAMillisecond;

    ScanPlanner(Scenario scenario, Traffic.Query query, LatestWrites latest, Progress progress) {
        this.scenario = scenario;
        this.query = query;
        this.latest = latest;
        entities = new Entities(scenario);
        layout = KeyLayout.of(scenario);
        prefixes = group(progress);
        timeColumn = scenario.fieldNames().stream()
                .<Part>map(name -> Part.Field.of(new Source.Column(name)))
                .filter(part -> KeyLayout.isTime(part, scenario.fields()))
                .findFirst()
                .orElse(Part.Field.of(new Source.Time()));
        timeValue = KeyTemplate.of(List.of(timeColumn));
        rowForEachWrite = FieldReader.pace(scenario.key(), scenario.fields()) == Field.Pace.FOLLOWS_CLOCK;
        double writes = scenario.traffic().stream()
                .filter(stream -> stream.operation() == Operation.WRITE)
                .mapToDouble(scenario::rate)
                .sum();
        writesAMillisecond =
                writes / 1_000 / scenario.entities() / layout.prefix().randomBuckets();
    }

    List<Request> plan(int picked, long time) {
        List<String> match = entities.values(picked, query.match());
        return runs(sharesByMatch.getOrDefault(match, List.of())).stream()
                .map(run -> request(run, match, isBounded(), time))
                .toList();
    }

    /** How many requests a query takes, on average over the entities that it may be made for. */
    double meanRequests() {
        double requests = 0;
        double entries = 0;
        for (List<Share> shares : sharesByMatch.values()) {
            double wanted =
                    shares.stream().mapToDouble(share -> share.wanted.size()).sum();
            requests += wanted * runs(shares).size();
            entries += wanted;
        }
        return requests / entries;
    }

    private boolean isBounded() {
        return query.last() > 0 && layout.timedPrefix().isPresent();
    }

    /** The shares that one request can fetch together: neighbouring prefixes, unless each is bounded in time. */
    private List<List<Share>> runs(List<Share> shares) {
        List<List<Share>> runs = new ArrayList<>();
        for (int from = 0; from < shares.size(); ) {
            int to = from + 1;
            while (!isBounded() && to < shares.size() && shares.get(to).prefix == shares.get(to - 1).prefix + 1) {
                to++;
            }
            runs.add(shares.subList(from, to));
            from = to;
        }
        return runs;
    }

    private List<RowKey> group(Progress progress) {
        TreeMap<RowKey, List<Integer>> holders = new TreeMap<>();
        for (int entity = 0; entity < scenario.entities(); entity++) {
            progress.check();
            for (int bucket = 0; bucket < layout.prefix().randomBuckets(); bucket++) {
                RowKey prefix =
                        entities.key(layout.prefix(), entity, scenario.time().start(), bucket);
                holders.computeIfAbsent(prefix, unused -> new ArrayList<>()).add(entity);
            }
        }
        int prefix = 0;
        for (List<Integer> present : holders.values()) {
            for (int entity : present) {
                List<Share> shares = sharesByMatch.computeIfAbsent(
                        entities.values(entity, query.match()), unused -> new ArrayList<>());
                if (shares.isEmpty() || shares.get(shares.size() - 1).prefix != prefix) {
                    shares.add(new Share(prefix, new ArrayList<>(), present.size()));
                }
                shares.get(shares.size() - 1).wanted.add(entity);
            }
            prefix++;
        }
        return List.copyOf(holders.keySet());
    }

    private Request request(List<Share> run, List<String> match, boolean bounded, long time) {
        Share first = run.get(0);
        int last = run.get(run.size() - 1).prefix;
        int entity = first.wanted.get(0);
        RowKey start = prefixes.get(first.prefix);
        if (layout.complete() && run.size() == 1) {
            return new Request(start, null, entity, 1);
        }
        RowKey end = !layout.complete()
                ? prefixes.get(last).prefixEnd()
                : last + 1 < prefixes.size() ? prefixes.get(last + 1) : null;
        long since = query.last() == 0
                ? scenario.time().start()
                : Math.max(scenario.time().start(), time - query.last());
        if (bounded) {
            RowKey oldest = timedKey(start, entity, since);
            RowKey newest = timedKey(start, entity, time);
            boolean ascending = oldest.compareTo(newest) <= 0;
            start = ascending ? oldest : newest;
            end = (ascending ? newest : oldest).prefixEnd();
        }
        long present = run.stream().mapToLong(Share::present).sum();
        long wanted = run.stream().mapToLong(share -> share.wanted.size()).sum();
        List<String> conditions = new ArrayList<>();
        if (wanted < present) {
            IntStream.range(0, match.size())
                    .forEach(at -> conditions.add(query.match().get(at) + "=" + match.get(at)));
        }
        if (query.last() > 0 && !bounded) {
            String name = ((Part.Field) timeColumn).sources().get(0).toString();
            conditions.add(name + ">=" + entities.key(timeValue, entity, since, 0));
            conditions.add(name + "<=" + entities.key(timeValue, entity, time, 0));
        }
        long returned = rowForEachWrite ? rowsWritten(wanted, since, time) : writtenSince(run, since);
        long crossed = rowForEachWrite
                ? rowsWritten(present, bounded ? since : scenario.time().start(), time)
                : present;
        return new Request(
                start, new Scan(end, Access.UNKNOWN, returned, String.join(" AND ", conditions)), entity, crossed);
    }

    /** A prefix, which may be that of any bucket, followed by a time. */
    private RowKey timedKey(RowKey prefix, int entity, long time) {
        byte[] key = entities.key(layout.timedPrefix().orElseThrow(), entity, time, 0)
                .toBytes();
        System.arraycopy(prefix.toBytes(), 0, key, 0, prefix.length());
        return RowKey.of(key);
    }

    /** An estimate from the write rate: counting would need every write kept. */
    private long rowsWritten(long entityCount, long since, long time) {
        return Math.round(entityCount * writesAMillisecond * (time - since));
    }

    private long writtenSince(List<Share> run, long since) {
        return run.stream()
                .flatMap(share -> share.wanted.stream())
                .filter(entity -> latest.of(entity) >= since)
                .count();
    }
}

package dev.keyheat.lessons;

import dev.keyheat.access.JsonField;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.cluster.Replay;
import dev.keyheat.template.KeyTemplate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads what steps, questions, patterns and challenges show. */
record ExhibitReader(Map<String, Workload> workloads) {
    private static final int MOST_NODES = 100;
    private static final int MOST_READS = 3;
    private static final List<String> KINDS = Arrays.stream(Exhibit.Kind.values())
            .map(kind -> kind.name().toLowerCase(Locale.ROOT))
            .toList();

    /** Refuses any field of an object but those of an exhibit and the given ones. */
    static void only(JsonField json, String... names) {
        json.only(Stream.concat(Stream.of(names), Stream.of("workload", "show", "reads", "focus", "qualifier"))
                .toArray(String[]::new));
    }

    static KeyTemplate key(JsonField json, Workload workload) {
        String text = json.text();
        try {
            return workload.key(text);
        } catch (KeyheatException mistake) {
            throw json.mistake("has a mistake. " + mistake.getMessage());
        }
    }

    /** The exhibit that an object describes, with the designs that stand in the given places. */
    Exhibit read(JsonField json, List<JsonField> designs) {
        Exhibit.Kind kind = json.optional(
                        "show", show -> Exhibit.Kind.valueOf(show.oneOf(KINDS).toUpperCase(Locale.ROOT)))
                .orElse(Exhibit.Kind.HEATMAP);
        List<String> reads = PackFiles.items(json, "reads").stream()
                .map(JsonField::text)
                .distinct()
                .toList();
        json.get("reads")
                .require(
                        reads.size() <= MOST_READS && (kind != Exhibit.Kind.READS || !reads.isEmpty()),
                        "a list of 1 to " + MOST_READS + " of the workload's reads");
        Exhibit exhibit = new Exhibit(
                kind,
                List.of(),
                reads,
                true,
                PackFiles.items(json, "focus").stream().map(PackFiles::words).toList(),
                json.optional("qualifier", JsonField::text).orElse(""));
        return exhibit.with(
                designs.stream().map(design -> design(design, json, exhibit)).toList());
    }

    private Design design(JsonField json, JsonField parent, Exhibit exhibit) {
        json.only("label", "workload", "key", "nodes", "at", "claims", "taught");
        JsonField named = (json.get("workload").isPresent() ? json : parent).get("workload");
        named.require(!workloads.isEmpty(), "the name of one of the pack's workloads, but the pack has none");
        String name = named.oneOf(List.copyOf(workloads.keySet()));
        Workload workload = Objects.requireNonNull(workloads.get(name));
        for (JsonField read : PackFiles.items(parent, "reads")) {
            read.require(
                    workload.reads().containsKey(read.text()),
                    "one of the reads of the workload " + name + ": "
                            + workload.reads().keySet());
        }
        KeyTemplate key = json.optional("key", text -> key(text, workload))
                .orElse(workload.scenario().key());
        return new Design(
                json.optional("label", JsonField::text).orElse(key.toString()),
                workload,
                key,
                json.optional("nodes", nodes -> (int) nodes.whole(1, MOST_NODES))
                        .orElse(Replay.DEFAULT_NODES),
                json.optional("at", part -> part.number(0, 1)).orElse(1.0),
                json.optional("claims", claims -> Claim.listed(claims, exhibit)).orElse(List.of()),
                json.optional("taught", claims -> Claim.listed(claims, exhibit)).orElse(List.of()));
    }
}

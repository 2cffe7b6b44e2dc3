package dev.keyheat.advice;

import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.Rekeyed;
import dev.keyheat.template.KeyTemplate;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Replays templates on the whole of one log, each once. These are the figures that a fix promises. */
final class Trials {
    private final Evidence evidence;
    private final Map<KeyTemplate, Trial> done = new HashMap<>();
    private @Nullable Queries queries;

    Trials(Evidence evidence) {
        this.evidence = evidence;
    }

    /** The examples come from the given sample. */
    Trial of(KeyTemplate template, Sample examples) {
        Trial known = done.get(template);
        return known != null ? known : of(template, examples, rekeyed -> {});
    }

    /** Also lets the caller measure the log under its new keys, before that is closed. */
    Trial of(KeyTemplate template, Sample examples, Consumer<AccessIndex> measure) {
        if (queries == null) {
            queries = new Queries(evidence.index(), evidence.sample(), evidence.progress());
        }
        try (Rekeyed rekeyed = Rekeyed.of(evidence.index(), template, evidence.progress())) {
            Replay replay = Replay.of(rekeyed.index(), evidence.nodes(), evidence.progress());
            measure.accept(rekeyed.index());
            Trial trial = Trial.of(queries, rekeyed, replay, examples);
            done.put(template, trial);
            return trial;
        }
    }
}

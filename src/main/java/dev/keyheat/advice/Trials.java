package dev.keyheat.advice;

import dev.keyheat.cluster.Replay;
import dev.keyheat.rekey.Rekeyed;
import dev.keyheat.template.KeyTemplate;
import java.util.HashMap;
import java.util.Map;

/** Replays templates on the whole of one log, each once. These are the figures that a fix promises. */
final class Trials {
    /** Findings that share a template share its replay, but not its examples and reads. */
    private record Request(KeyTemplate template, Sample own) {}

    private final Evidence evidence;
    private final Map<Request, Trial> done = new HashMap<>();
    private final Map<KeyTemplate, Replay> replays = new HashMap<>();
    private final Map<Sample, Queries> queries = new HashMap<>();

    Trials(Evidence evidence) {
        this.evidence = evidence;
    }

    /** The example keys and the typical reads come from the given sample: that of the finding's own keys. */
    Trial of(KeyTemplate template, Sample own) {
        return done.computeIfAbsent(new Request(template, own), unused -> {
            Queries reads =
                    queries.computeIfAbsent(own, sample -> new Queries(evidence.index(), sample, evidence.progress()));
            try (Rekeyed rekeyed = Rekeyed.of(evidence.index(), template, evidence.progress())) {
                Replay replay = replays.computeIfAbsent(
                        template, same -> Replay.of(rekeyed.index(), evidence.nodes(), evidence.progress()));
                return Trial.of(reads, rekeyed, replay, own);
            }
        });
    }
}

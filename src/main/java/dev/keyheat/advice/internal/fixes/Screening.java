package dev.keyheat.advice.internal.fixes;

import dev.keyheat.access.AccessSink;
import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.sample.SampledRecord;
import dev.keyheat.advice.internal.trial.RekeyedReplay;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.internal.siblings.SplitQueries;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.template.KeyTemplate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * A random sample of the traffic around one finding, on which many candidates can be replayed cheaply. Other hotspots'
 * keys are left out, or they would hide what a candidate does for this one.
 */
final class Screening implements AutoCloseable {
    /** Enough for 24 periods of two ticks each. */
    private static final int RECORDS_A_NODE = 4_800;

    private final AccessIndex sample;
    private final int nodes;
    private final Progress progress;
    private final Score before;
    private final double keptShare;
    private final double chance;
    private final Evidence evidence;
    private final Sample own;
    private final Map<KeyTemplate, Score> scores = new HashMap<>();

    /** @param candidates those that will be scored, or others with the same columns: the sample keeps no further ones */
    Screening(Evidence evidence, TimeRange time, KeySet leftOut, Sample own, List<Candidate> candidates) {
        this.evidence = evidence;
        this.own = own;
        nodes = evidence.nodes();
        progress = evidence.progress();
        AccessIndex index = evidence.index();
        double inside =
                Sampling.share(evidence.draws(), draw -> time.contains(draw.time()) && !leftOut.contains(draw.rank()));
        keptShare = inside == 0 ? 1 : inside / Sampling.share(evidence.draws(), draw -> time.contains(draw.time()));
        chance = Math.min(1, (double) RECORDS_A_NODE * nodes / Math.max(1, inside * index.records()));
        AccessIndex.Reader reader = index.reader(candidates.stream()
                .flatMap(candidate -> candidate.template().columns().stream())
                .toList());
        List<Integer> kept = new ArrayList<>();
        SplittableRandom random = new SplittableRandom(index.records());
        for (long record = 0; record < index.records(); record += 1 + skip(random, chance)) {
            if (time.contains(index.time((int) record)) && reader.scan((int) record) == null) {
                kept.add((int) record);
            }
        }
        sample = AccessIndex.of(
                        (sinks, feeding) -> {
                            AccessSink sink = sinks.get();

                            // An index is never empty, and the finding's own example belongs in it anyway.
                            SampledRecord example = own.draws().get(0);
                            sink.accept(reader.read(example.rank(), example.record()));
                            for (int record : kept) {
                                int rank = index.rankAt(record);
                                if (!leftOut.contains(rank)) {
                                    sink.accept(reader.read(rank, record));
                                }
                            }
                            return index.info();
                        },
                        progress)
                .withDelimiter(index.delimiter());
        SplitQueries.assumeNone(sample);
        before = Score.of(Replay.of(sample, nodes, progress), 0, thinned(evidence.batch()));
    }

    /** What a share of the log's load is of this sample's. */
    double shareHere(double share) {
        return Math.min(1, share / keptShare);
    }

    /** The logged key on this sample. */
    Score before() {
        return before;
    }

    /** A column that the sample happens to lack scores as no change. */
    Score score(Candidate candidate) {
        KeyTemplate template = candidate.template();
        return scores.computeIfAbsent(template, unused -> {
            if (!sample.columnNames().containsAll(template.columns())) {
                return before;
            }
            try (RekeyedReplay replayed = RekeyedReplay.forFigures(sample, template, nodes, progress)) {
                return Score.of(
                        replayed.replay(), replayed.rekeyed().mergedKeys(), thinned(candidate.batchIn(evidence, own)));
            }
        });
    }

    /** What the sample keeps of a batch, beside the access that it is counted from. */
    private double thinned(double batch) {
        return 1 + (batch - 1) * chance;
    }

    @Override
    public void close() {
        sample.close();
    }

    /** How many records to pass over so that each is kept by the same chance. */
    private static long skip(SplittableRandom random, double chance) {
        return chance >= 1 ? 0 : (long) (Math.log(1 - random.nextDouble()) / Math.log(1 - chance));
    }
}

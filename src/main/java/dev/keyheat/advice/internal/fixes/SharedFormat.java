package dev.keyheat.advice.internal.fixes;

import dev.keyheat.access.Figures;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.sample.SampledRecord;
import dev.keyheat.advice.internal.trial.Trials;
import dev.keyheat.template.KeyBuilder;
import java.util.Optional;

/**
 * Where other writers already key their rows as a candidate would. A few of its new keys then meet theirs, so it is no
 * proven fix. Yet one format for all is what the table's owner wants.
 */
final class SharedFormat {
    /** Two writers of one format meet on a key now and then. More often than this, their rows are the same ones. */
    private static final double FEW_ROWS = 0.01;

    private SharedFormat() {}

    /** The advice in words, if a candidate gives its rows keys of another row type, and that alone rules it out. */
    static Optional<Fix> of(Candidate candidate, Sample own, Evidence evidence, Trials trials) {
        SampledRecord example = own.examples().get(0);
        KeyBuilder builder = candidate.template().builder(evidence.index().delimiter());
        if (!builder.build(evidence.index().reader().read(example.rank(), example.record()), example.time(), 0)
                || evidence.table().typeOf(builder.key()).equals(own.type())) {
            return Optional.empty();
        }
        long merged = trials.of(candidate.template(), own).mergedKeys();
        return merged == 0 || merged > FEW_ROWS * own.keys().size()
                ? Optional.empty()
                : Optional.of(Candidate.inWords(
                        "Key these rows as the others are",
                        "Other rows of the table already have the id ahead, as in {}. In this log, {} would then get a key that one of"
                                + " those has. If both are the same record, or either may be lost, that is the change to make.",
                        evidence.table().typeOf(builder.key()).schema().example(),
                        Figures.counted(merged, "row")));
    }
}

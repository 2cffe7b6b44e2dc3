package dev.keyheat.advice;

import dev.keyheat.access.Figures;
import dev.keyheat.template.KeyTemplate;

/** A key change that may help, and that becomes a {@link Fix} only if a replay says so. */
record Candidate(String title, Prose reason, KeyTemplate template) {
    private static final double OTHER_KEYS = 0.02;
    /** With a caution, if its template would also reach many keys of other families than the sample's. */
    Candidate mindingOthers(Sample own) {
        long others = own.index().keys() - own.keys();
        return others < OTHER_KEYS * own.index().keys()
                ? this
                : new Candidate(
                        title,
                        reason.then(
                                "The template also rewrites the log's {}; in practice, leave those as they are.",
                                Figures.counted(others, "other key")),
                        template);
    }

    Fix provenBy(Trial trial) {
        return new Fix(title, reason, trial);
    }
}

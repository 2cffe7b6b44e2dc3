package dev.keyheat.advice;

import dev.keyheat.template.KeyTemplate;

/** A key change that may help, and that becomes a {@link Fix} only if a replay says so. */
record Candidate(String title, Prose reason, KeyTemplate template) {
    Fix provenBy(Trial trial) {
        return new Fix(title, reason, trial);
    }
}

package dev.keyheat.advice.internal.fixes;

import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.template.TemplateException;
import dev.keyheat.template.internal.KeyTooLongException;
import java.util.List;
import java.util.function.Function;

/**
 * A finding that has no fixes yet, since they take replays, and the way to get them.
 *
 * @param blamed the keys whose load causes it, which are left out when fixes for another hotspot are compared
 */
public record Diagnosis(Finding finding, KeySet blamed, Function<FixSearch, List<Fix>> remedy) {
    public static Diagnosis of(Finding finding, Function<FixSearch, List<Fix>> remedy) {
        return new Diagnosis(finding, KeySet.NONE, remedy);
    }

    /** One that calls for no change. */
    public static Diagnosis of(Finding finding) {
        return of(finding, search -> List.of());
    }

    public Finding withFixes(FixSearch search) {
        List<Fix> fixes;
        try {
            fixes = remedy.apply(search);
        } catch (TemplateException | KeyTooLongException tooLarge) {
            fixes = List.of(Candidate.inWords(
                    "Shorten the key first", "These keys are so long that no new key for them could be replayed."));
        }
        return new Finding(
                finding.kind(), finding.severity(), finding.summary(), finding.regions(), finding.anatomy(), fixes);
    }
}

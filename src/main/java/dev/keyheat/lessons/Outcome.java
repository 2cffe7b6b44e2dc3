package dev.keyheat.lessons;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * All that an exhibit shows of one design. Nothing here is left to work out, so the window can read it freely.
 *
 * @param costs by the name of the read, in the exhibit's order
 * @param excerpt present if the exhibit shows rows
 */
public record Outcome(Design design, Run run, Map<String, Run.Cost> costs, Optional<Excerpt> excerpt) {
    public Run.Cost cost(String read) {
        return Objects.requireNonNull(costs.get(read), read);
    }

    /** A sentence for each stored claim that the replay does not bear out, for the author of a pack. */
    public List<String> brokenClaims() {
        return design.claims().stream()
                .filter(claim -> !claim.holds(this))
                .map(claim -> "The pack expects " + claim.describe(design) + " of " + design.key() + " ("
                        + claim.figure() + "), but the simulation gives "
                        + claim.figure().spell(this) + ".")
                .toList();
    }
}

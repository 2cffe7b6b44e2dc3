package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.internal.Printable;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.Area;
import java.util.Optional;

/** The advice that follows where one value of a column, such as one client, is behind most of a shape. */
final class Callers {
    private Callers() {}

    /** @param advice what to do about it, as sentences */
    static Optional<Fix> fix(Evidence evidence, Area area, String advice) {
        return evidence.standsOut(area).stream()
                .filter(one -> one.role() == Standout.Role.WHO && one.shareInside() > 0.5)
                .findFirst()
                .map(one -> Candidate.inWords(
                        "Start with the " + Printable.line(one.column()) + " that stands out",
                        "Most of these requests have {} {}, and far fewer do elsewhere. {}",
                        Printable.line(one.column()),
                        one.value(),
                        advice));
    }
}

package dev.keyheat.advice.internal.fixes;

import dev.keyheat.access.Figures;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.access.internal.ScanColumnHints;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.sample.ColumnRole;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Contrast;
import dev.keyheat.contrast.internal.Draw;
import dev.keyheat.contrast.internal.Standouts;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What to ask of the callers behind a shape, and who they are, where one value of a column has most of it. */
public final class Callers {
    /** Fewer records do not show who uses some keys. */
    private static final int FEWEST_TO_COMPARE = 100;

    /** The edges of an area are not exact, so this part of a caller's requests may lie on the wrong side. */
    private static final double STRAYS = 0.05;

    /** A caller that takes another's place sends less than this many times as much, retries included. */
    private static final double SAME_LOAD = 2;

    private Callers() {}

    /** For slow or failing requests, where one server has most of them. */
    public static Optional<Fix> server(Evidence evidence, Area area) {
        return serverBehind(evidence, area)
                .filter(one -> one.shareInside() > 0.5)
                .flatMap(Callers::server);
    }

    /** The server that stands out most in an area. */
    public static Optional<Standout> serverBehind(Evidence evidence, Area area) {
        return evidence.standsOut(area).stream()
                .filter(one -> one.role() == Standout.Role.WHO && isAServer(one))
                .findFirst();
    }

    /** None unless the value is a server's. */
    public static Optional<Fix> server(Standout one) {
        return Optional.of(Candidate.inWords(
                        "Check the " + Printable.line(one.column()) + " that stands out",
                        "Most of these requests have {} {}, and far fewer others do. Look at its disks, its memory and its pauses, and at what else it serves. Move load off it if it is ailing.",
                        Printable.line(one.column()),
                        one.value()))
                .filter(fix -> isAServer(one));
    }

    /** Whether some caller or server has most of an area's accesses. */
    public static boolean standOut(Evidence evidence, Area area) {
        return most(evidence, area).findAny().isPresent();
    }

    /** For a caller that sends too much. */
    public static Optional<Fix> limit(Evidence evidence, Area area) {
        return fix(
                evidence,
                area,
                behind(evidence, area)
                                .filter(one -> ColumnRole.namesARelease(one.column()))
                                .isPresent()
                        ? "See what that release changed about them, such as a cache or a retry, and consider rolling it back."
                        : "See what changed there, such as a release or a retry loop, and limit its rate so that it cannot crowd out the others.");
    }

    /** For a load that is mostly failures. */
    public static Optional<Fix> backOff(Evidence evidence, Area area) {
        return evidence.measure(area).inside().failedShare().stream()
                .filter(failed -> failed > 0.5)
                .mapToObj(failed -> Candidate.inWords(
                        "Retry with backoff",
                        "{} of these requests fail, so most of the load may be the same ones sent again. Find out why they"
                                + " fail, wait longer after each try, and give up after a few.",
                        Figures.percent(failed)))
                .findFirst();
    }

    /** The value of a further column that most of an area's accesses have, and far fewer elsewhere. */
    public static Optional<Standout> behind(Evidence evidence, Area area) {
        return most(evidence, area).filter(one -> !isAServer(one)).findFirst();
    }

    private static Stream<Standout> most(Evidence evidence, Area area) {
        return evidence.standsOut(area).stream()
                .filter(one -> one.role() == Standout.Role.WHO && one.shareInside() > 0.5)
                .filter(one -> !ScanColumnHints.include(one.column()));
    }

    private static boolean isAServer(Standout one) {
        return ColumnRole.namesAServer(one.column());
    }

    /**
     * As {@link #fix}, for slow or failing requests. A caller that has as much of the same keys while they are well is no suspect.
     *
     * @param allAlike whether those requests are like the others there, so that the area's main caller is theirs too
     */
    public static Optional<Fix> ofTheTrouble(Evidence evidence, Area area, boolean allAlike, String advice) {
        KeySet keys = new KeySet(area.regions().stream().map(Region::keys).toList());
        return newcomer(evidence, area)
                .or(() -> fix(evidence, area, advice).filter(fix -> allAlike && isUnusualAmong(keys, evidence, area)));
    }

    /** For a caller that takes the place of another on the same keys. One that adds to their load is rather a job. */
    private static Optional<Fix> newcomer(Evidence evidence, Area area) {
        return behind(evidence, area)
                .filter(one -> one.shareInside() > 1 - STRAYS && one.shareOutside() < STRAYS)
                .filter(one -> evidence.measure(area).overTime()
                        && !Lifetime.of(evidence.index(), area).fromTheStart()
                        && evidence.measure(area).rise() < SAME_LOAD)
                .flatMap(
                        one -> fix(
                                evidence,
                                area,
                                "It takes over these keys just then. If it is a new release, see what it changed, and consider rolling it back."));
    }

    /** Whether the caller behind an area has far less of the other accesses to some keys, or those are too few to tell. */
    public static boolean isUnusualAmong(KeySet keys, Evidence evidence, Area area) {
        AccessIndex index = evidence.index();
        List<Draw> others = Draw.among(
                index, keys.extent(), record -> !area.holds(index, record) && keys.contains(index.rankAt(record)));
        return others.size() < FEWEST_TO_COMPARE
                || Standouts.of(Contrast.of(index, Contrast.of(index, area).inside(), others)).stream()
                        .map(Standout::condition)
                        .anyMatch(one ->
                                behind(evidence, area).map(Standout::condition).equals(Optional.of(one)));
    }

    /** The advice says what to do about that caller, in sentences. */
    public static Optional<Fix> fix(Evidence evidence, Area area, String advice) {
        return behind(evidence, area)
                .map(one -> Candidate.inWords(
                        "Start with the " + Printable.line(one.column()) + " that stands out",
                        "Most of these requests have {} {}, and far fewer do elsewhere. {}",
                        Printable.line(one.column()),
                        one.value(),
                        advice));
    }
}

package dev.keyheat.advice.internal.fixes;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.Store;
import dev.keyheat.access.internal.status.StatusCodes;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What helps where the load is on a few rows at a time: fewer requests, or more rows. Another name for a row does not. */
public final class RowRemedies {
    /** Reads, or writes, that are less of a row's load than this are not worth a fix of their own. */
    public static final double NOTABLE_SHARE = 0.25;

    /** Plain writes never conflict. Where this part of them do, they are conditional. */
    private static final double CONDITIONAL = 0.1;

    /** An overloaded row still serves some of its requests. One that fails this part of them is broken. */
    private static final double NEVER_SUCCEEDS = 0.95;

    /** By chance, the reads and the writes among so many records differ by about 13. */
    private static final int RECORDS_A_STRETCH = 400;

    /** The reads that may still wait for their writes where a stretch is cut. */
    private static final int IN_FLIGHT = 4;

    private static final int FEWEST_STRETCHES = 8;
    private static final int MOST_STRETCHES = 32;

    /** The usual names of a row that hands out ids. A plain "counter" is as often a sum. */
    private static final Pattern SEQUENCE = Pattern.compile(
            "(?i)(?<![a-z])(seq|sequences?|autoinc\\w*|nextval|(next|last|max)[\\W_]?(\\w+_)?id|id[\\W_]?(gen|alloc)\\w*)(?![a-z])");

    /** The usual names of an amount that must not go below zero, which a plain increment cannot see to. */
    private static final Pattern LIMITED = Pattern.compile(
            "(?i)(?<![a-z])(stock|inventory|seats?|balance|budget|quota|credits?|remaining|available)(?![a-z])");

    private static final Pattern COUNT = Pattern.compile(
            "(?i)(?<![a-z])(likes?|views?|votes?|hits|clicks|impressions|plays|downloads|followers)(?![a-z])");

    private static final Pattern QUEUE = Pattern.compile("(?i)(?<![a-z])queues?(?![a-z])");

    /** A plain "leader" is as often a leaderboard. */
    private static final Pattern LOCK =
            Pattern.compile("(?i)(?<![a-z])(locks?|leases?|mutex|semaphore|leader[\\W_]?election)(?![a-z])");

    private RowRemedies() {}

    /**
     * Best first.
     *
     * @param passing whether any calm row of their sort may be the next to be hot
     * @param splits the keys that would part the rows, which are replayed only if those are written
     */
    public static List<Fix> fixes(
            FixSearch search,
            Evidence evidence,
            Sample own,
            Area area,
            boolean passing,
            Supplier<FixSearch.Options> splits) {
        double reads = Sampling.share(own.draws(), draw -> !draw.operation().mutates());
        double deletes = Sampling.share(own.draws(), draw -> draw.operation() == Operation.DELETE);
        List<Fix> fixes = new ArrayList<>();
        Callers.backOff(evidence, area).ifPresent(fixes::add);
        Optional<Fix> lesser = Optional.empty();
        boolean readFirst = isReadToBeWritten(own);
        double conflicts = shareEnding(evidence, area, StatusCodes::isConflict) / (1 - reads);
        if (readFirst && conflicts >= CONDITIONAL && isNamed(own, LIMITED)) {
            lesser = Optional.of(arithmeticInTheStore());
        } else if (readFirst) {
            fixes.add(arithmeticInTheStore());
        } else if (reads >= NOTABLE_SHARE) {
            Cache cache = Cache.of(evidence.index(), area);
            Fix fix = cached(evidence, own, area, cache);
            if (cache.absorbsMost() || 1 - reads < NOTABLE_SHARE) {
                fixes.add(fix);
            } else {
                lesser = Optional.of(fix);
            }
        }
        boolean contended = conflicts > 0.5;
        // Writes that compete, and mostly win, are many customers behind one service.
        boolean inDemand = conflicts >= CONDITIONAL && !contended;
        if (!inDemand) {
            newCaller(evidence, own, area).ifPresent(fixes::add);
        }
        if (1 - reads >= NOTABLE_SHARE && endMostly(evidence, area, StatusCodes::isNotFound)) {
            fixes.add(
                    Candidate.inWords(
                            "Turn these requests away",
                            "Most of them find nothing to change, so no shards are needed. Stop them at their source, or refuse them before they reach the store."));
        } else if (!contended && neverSucceed(evidence, area)) {
            fixes.add(
                    Candidate.inWords(
                            "Set aside what keeps failing",
                            "Hardly any of these requests succeeds, so the load is no reason to shard the row. After a few tries, move the work to a dead-letter queue, and look at it there."));
        } else if (1 - reads >= NOTABLE_SHARE && isNamed(own, LOCK)) {
            fixes.add(
                    0,
                    Candidate.inWords(
                            "Ask for the lock less often",
                            "By its name, this row is a lock, and with shards each could have a holder of its own. Hold it for longer, wait a random time after each refusal, or use a lock for each thing that it guards."));
        } else if (deletes < NOTABLE_SHARE * (1 - reads) && endMostly(evidence, area, StatusCodes::isAlreadyDone)) {
            fixes.add(
                    0,
                    Candidate.inWords(
                            "Stop sending what is already done",
                            "Most of these writes find that the row exists, and nothing removes it, so they cannot succeed. Find the caller that keeps trying, and have it take that answer as final."));
        } else if ((contended || deletes >= NOTABLE_SHARE * (1 - reads)) && 1 - reads >= NOTABLE_SHARE) {
            fixes.add(Candidate.inWords(
                    "Give each item a row of its own",
                    "{}, as when a row is a lock or a queue. Shards would let two callers take the"
                            + " same thing. Part it by what it guards or holds, or let one caller do the work of many.",
                    contended
                            ? "Most writes lose to another writer"
                            : "Deletes are " + Figures.percent(deletes) + " of the accesses"));
        } else if (1 - reads >= NOTABLE_SHARE && isNamed(own, SEQUENCE)) {
            fixes.add(
                    0,
                    Candidate.inWords(
                            "Hand out ids in blocks",
                            "By its name, this row hands out ids, and shards of it would each give the same ones. Have each writer take a thousand at a time, or make ids that need no shared row. Either way they no longer come in strict order."));
        } else if (1 - reads >= NOTABLE_SHARE) {
            boolean amongCalmRows = passing || own.keys().size() > RowSplits.MOST_ROWS_NAMED;
            if (conflicts >= CONDITIONAL && !readFirst && isNamed(own, COUNT) && !isNamed(own, LIMITED)) {
                fixes.add(incrementInstead(conflicts));
                fixes.addAll(shards(search, evidence, own, splits.get(), amongCalmRows));
            } else if (conflicts >= CONDITIONAL || readFirst) {
                Prose reason = whyToPartTheAmount(conflicts);
                List<Fix> parts = shards(search, evidence, own, asParts(splits.get(), own, reason), amongCalmRows);
                fixes.addAll(
                        parts.isEmpty() ? List.of(new Fix("Part the amount among several rows", reason, null)) : parts);
            } else {
                fixes.addAll(shards(search, evidence, own, splits.get(), amongCalmRows));
                fixes.addAll(isNamed(own, QUEUE) ? List.of(fewerQueueCalls()) : fewerWrites(own, 1 - reads));
            }
        }
        // The writes would still be there, so what helps with those comes first.
        lesser.ifPresent(fixes::add);
        return fixes;
    }

    /** For a row that exists only by a mistake. Shards or batches would build that mistake into the table, and a cache hide it while it is written. */
    public static List<Fix> untilItIsMended(Evidence evidence, Sample own, Area area) {
        boolean isSeldomWritten =
                Sampling.share(own.draws(), draw -> draw.operation().mutates()) < NOTABLE_SHARE;
        Optional<Cache> cache = isSeldomWritten ? Optional.of(Cache.of(evidence.index(), area)) : Optional.empty();
        return Stream.of(
                        Callers.backOff(evidence, area),
                        newCaller(evidence, own, area),
                        cache.filter(Cache::absorbsMost).map(found -> cached(evidence, own, area, found)))
                .flatMap(Optional::stream)
                .toList();
    }

    /** A caller that has always been the row's only user, or that uses all such rows, is no suspect. */
    private static Optional<Fix> newCaller(Evidence evidence, Sample own, Area area) {
        return Lifetime.of(evidence.index(), area).fromTheStart()
                ? Optional.empty()
                : Callers.limit(evidence, area)
                        .filter(fix -> Callers.isUnusualAmong(
                                evidence.table().namesakesOf(own.draws().get(0).rank(), evidence.index()),
                                evidence,
                                area));
    }

    private static Fix incrementInstead(double conflicts) {
        return Candidate.inWords(
                "Send increments",
                "About {} of the writes lose to another writer, so they check the old value first. By its name this row is a count with no limit, and an increment of it never conflicts.",
                Standout.percent(conflicts));
    }

    private static Fix arithmeticInTheStore() {
        return Candidate.inWords(
                "Let the store do the arithmetic",
                "Each write comes with one read, as when the app reads a count, changes it and writes it back. A cache would make it lose updates."
                        + " Send an increment or an append instead. Where a limit must hold, as for stock, part the amount among several rows."
                        + " If the row hands out ids, have each writer take a block of them at a time.");
    }

    private static List<Fix> fewerWrites(Sample own, double share) {
        return List.of(
                Candidate.inWords(
                        "Batch the writes",
                        "Writes are {} of the accesses. Add them up in each writer, and write the sum now and then.{}",
                        Figures.percent(share),
                        own.keys().size() == 1
                                ? " If the row hands out ids, have each writer take a block of them at a time."
                                : ""),
                Candidate.inWords(
                        "Write a row for each reading",
                        "If each write is an event, give it a row of its own, under the writer's id and then the time."));
    }

    private static Prose whyToPartTheAmount(double conflicts) {
        return Prose.of(
                "{} Where a limit must hold, as for stock, give each row a part of it. A writer picks one at random, and tries the next when that runs out.",
                conflicts >= CONDITIONAL
                        ? "About " + Standout.percent(conflicts)
                                + " of the writes lose to another writer, so they are conditional, and cannot be added up first."
                        : "A writer that reads first needs a value of its own to check.");
    }

    /** The parts of an amount have the keys of random shards. Parts by a column would run out for one value while others have some left. */
    private static FixSearch.Options asParts(FixSearch.Options splits, Sample own, Prose reason) {
        String amount = own.keys().size() == 1 ? "the amount" : "each row's amount";
        return new FixSearch.Options(
                List.of(),
                splits.salts().stream()
                        .<IntFunction<Candidate>>map(shards -> parts -> new Candidate(
                                "Part " + amount + " among " + parts + " rows",
                                reason.then("The replay has each read ask them all."),
                                shards.apply(parts).template(),
                                Candidate.Approach.SALTS,
                                parts))
                        .toList(),
                splits.heaviestShare());
    }

    private static Fix fewerQueueCalls() {
        return Candidate.inWords(
                "Add and take items in batches",
                "By its name, this row is a queue. One request for many items keeps their order, which shards do not: each of those needs consumers of its own.");
    }

    private static Fix cached(Evidence evidence, Sample own, Area area, Cache cache) {
        Fix fix = cache.asFix(
                evidence, own.keys().size() == 1, evidence.measure(area).share());
        return endMostly(evidence, area, StatusCodes::isNotFound)
                ? new Fix(
                        fix.title(),
                        fix.reason().then("Most of them find no row, so the cache must keep that answer too."),
                        null)
                : fix;
    }

    private static List<Fix> shards(
            FixSearch search, Evidence evidence, Sample own, FixSearch.Options splits, boolean amongCalmRows) {
        List<Fix> fixes = new ArrayList<>(search.spreadIfPossible(own, splits));
        if (!search.hasCured() && evidence.index().info().placedAs() == Store.HBASE) {
            return List.of(
                    Candidate.inWords(
                            "Shard the row, and split its region by hand",
                            "Shards alone did not spread it in the replay: HBase splits a region for its size, so they all stay in one. Split it between the shards, and move the parts to different servers."));
        }
        Trial trial = fixes.isEmpty() ? null : fixes.get(0).trial();
        if (amongCalmRows
                && isMuchRead(evidence, own)
                && (trial == null || trial.workEach() > Score.WORTH_A_MIGRATION)) {
            fixes.add(
                    0,
                    Candidate.inWords(
                            "Shard a row only while it is hot",
                            "Shards for every row {} in the replay, where each read of a calm row asks them all. Keep a row's number of shards in the row, and raise it when its writes pile up.",
                            trial == null
                                    ? "did not pay"
                                    : "made " + Figures.ratio(trial.workEach()) + " times the work"));
        }
        return fixes;
    }

    private static boolean isNamed(Sample own, Pattern name) {
        return own.keys().size() == 1
                && name.matcher(Span.characters(own.draws().get(0).key())).find();
    }

    private static boolean isMuchRead(Evidence evidence, Sample own) {
        return Sampling.share(
                        evidence.sample(own.type()).draws(),
                        draw -> !draw.operation().mutates())
                >= NOTABLE_SHARE;
    }

    private static boolean neverSucceed(Evidence evidence, Area area) {
        return evidence.measure(area).inside().failedShare().orElse(0)
                        + shareEnding(evidence, area, StatusCodes::isRejection)
                >= NEVER_SUCCEEDS;
    }

    private static boolean endMostly(Evidence evidence, Area area, Predicate<String> status) {
        return shareEnding(evidence, area, status) > 0.5;
    }

    /** Of an area's accesses, where that stands out. */
    private static double shareEnding(Evidence evidence, Area area, Predicate<String> status) {
        return evidence.standsOut(area).stream()
                .filter(one -> one.role() == Standout.Role.STATUS
                        && status.test(one.value().toString()))
                .mapToDouble(Standout::shareInside)
                .sum();
    }

    /** Whether reads and writes of a typical row keep step. Those of callers who know nothing of each other drift apart. */
    private static boolean isReadToBeWritten(Sample own) {
        AccessIndex index = own.index();
        int rank = own.draws().get(own.draws().size() / 2).rank();
        int first = index.firstRecord(rank);
        int stretches = (index.firstRecord(rank + 1) - first) / RECORDS_A_STRETCH;
        return stretches >= FEWEST_STRETCHES
                && Sampling.median(Sampling.scatter(0, stretches, MOST_STRETCHES)
                                .map(stretch -> first + stretch * RECORDS_A_STRETCH)
                                .mapToDouble(from -> Math.abs(IntStream.range(from, from + RECORDS_A_STRETCH)
                                        .map(record -> index.operation(record) == Operation.READ ? -1 : 1)
                                        .sum())))
                        <= IN_FLIGHT;
    }
}

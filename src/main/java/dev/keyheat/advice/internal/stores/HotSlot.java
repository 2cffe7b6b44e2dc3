package dev.keyheat.advice.internal.stores;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.Store;
import dev.keyheat.advice.Anatomy;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.SpellWords;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.sample.AnatomyBuilder;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.Span;
import java.util.List;

/** Many keys share a hash tag, and so one slot of a Redis Cluster and one node. */
public final class HotSlot implements Detector {
    private static final int MOST_PERIODS = 48;
    private static final int TAGS_NAMED = 3;

    /** Where no period is slow, a tag is worth a warning once it is clearly more than one node's share. */
    private static final double CLEARLY_OVER_A_NODE = 1.25;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        if (evidence.index().info().placedAs() != Store.REDIS) {
            return List.of();
        }
        List<Period> all = evidence.replay().periods();
        List<Period> slow = all.stream().filter(Period::isSlow).toList();
        boolean lasting = slow.size() >= Evidence.SLOW_PERIODS_OF_A_HOTSPOT;
        List<Period> periods = Sampling.spread(lasting ? slow : all, MOST_PERIODS);
        List<CrowdedTag> tags = CrowdedTag.find(evidence, periods);
        double worst = tags.stream().mapToDouble(CrowdedTag::share).max().orElse(0);
        // Beside a hot key, tags are a hotspot only if they would be one without it.
        boolean hotspot = lasting
                && (evidence.replay().hotRows().isEmpty()
                        ? worst * evidence.nodes() > 1 || tags.size() > evidence.nodes()
                        : worst * Replay.slowBelow(evidence.nodes()) > 1);
        if (!hotspot) {
            tags = tags.stream()
                    .filter(tag -> tag.share() * evidence.nodes() > CLEARLY_OVER_A_NODE)
                    .toList();
        }
        if (tags.isEmpty()) {
            return List.of();
        }
        Prose summary = describe(tags, periods)
                .then(
                        "{}",
                        hotspot
                                ? SpellWords.slowdown(evidence, slow)
                                : Prose.of(
                                        "However many nodes are added, the cluster gets the work of {} at most.",
                                        Figures.oneDecimal(1 / worst)));
        return List.of(diagnose(evidence, tags, hotspot ? Severity.HOTSPOT : Severity.WARNING, summary));
    }

    private static Prose describe(List<CrowdedTag> tags, List<Period> periods) {
        String keys = Figures.counted(tags.stream().mapToLong(CrowdedTag::keys).sum(), "key");
        TimeRange time =
                tags.stream().map(CrowdedTag::time).reduce(TimeRange::span).orElseThrow();
        String share =
                Figures.percent(tags.stream().mapToDouble(CrowdedTag::work).sum()
                        / periods.stream()
                                .filter(period -> period.time().overlaps(time))
                                .mapToDouble(Period::work)
                                .sum());
        Prose named = Prose.list(tags.stream().map(CrowdedTag::tag).toList(), TAGS_NAMED);
        return (tags.size() == 1
                        ? Prose.of("{} share the hash tag {}, and take {} of the work.", keys, named, share)
                        : Prose.of(
                                "{} share {} between them, {}, and take {} of the work.",
                                keys,
                                Figures.counted(tags.size(), "hash tag"),
                                named,
                                share))
                .then(
                        "Redis hashes only the tag, so all of a tag's keys lie in one slot, and a slot is never split between nodes.");
    }

    private static Diagnosis diagnose(Evidence evidence, List<CrowdedTag> tags, Severity severity, Prose summary) {
        List<Region> regions = tags.stream()
                .flatMap(tag -> tag.extents().stream().map(keys -> new Region(keys, withWarmUp(evidence, tag.time()))))
                .toList();
        int first = tags.get(0).extents().get(0).from();
        TaggedKey example = TaggedKey.of(evidence.index().key(first)).orElseThrow();
        Anatomy anatomy = new AnatomyBuilder(evidence.table().at(first).schema(), example.key())
                .mark(
                        new Span(example.open(), example.close() + 1),
                        "hash tag: slot " + tags.get(0).slot(),
                        true)
                .anatomy();
        KeySet keys = new KeySet(regions.stream().map(Region::keys).toList());
        Finding finding = new Finding(Kind.HOT_SLOT, severity, summary, regions, anatomy, List.of());
        return new Diagnosis(
                finding,
                keys,
                Diagnosis.areaOf(keys, List.of(finding.extent().time())),
                search -> new TagRemedies(evidence, tags, keys).fixes(search, severity));
    }

    /** The warm-up is not scored, but a tag that is crowded right after it was so from the start. */
    private static TimeRange withWarmUp(Evidence evidence, TimeRange time) {
        return time.start() == evidence.replay().periods().get(0).time().start()
                ? new TimeRange(evidence.index().bulk().time().start(), time.end())
                : time;
    }
}

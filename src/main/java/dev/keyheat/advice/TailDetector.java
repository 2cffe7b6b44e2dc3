package dev.keyheat.advice;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.cluster.Period;
import dev.keyheat.index.KeyRange;
import java.util.List;

/** What the findings about moving tails have in common. They differ in what stands ahead of the moving field. */
abstract class TailDetector implements Detector {
    private final Kind kind;

    TailDetector(Kind kind) {
        this.kind = kind;
    }

    /** The evidence, short of the toll on the cluster. */
    abstract Prose explain(TailGroup group);

    @Override
    public final List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        // One slow period is only a burst, but where a tail is behind it, the next will come.
        int least = evidence.verdict() == Verdict.BURST ? 1 : 2;
        return evidence.tailGroups().stream()
                .filter(group -> group.kind() == kind && group.guiltyOf().size() >= least)
                .map(group -> diagnose(evidence, group))
                .toList();
    }

    /** The example key, with the blame on the prefix or on what moves. */
    static Anatomy anatomy(Evidence evidence, TailGroup group, Sample own) {
        Tail tail = group.leader();
        boolean prefixIsGuilty = group.kind() == Kind.HOT_PREFIX || group.kind() == Kind.LOW_CARDINALITY_PREFIX;
        Dissection dissection =
                new Dissection(own, tail.example()).mark(tail.moving(), tail.drive().label, !prefixIsGuilty);
        if (prefixIsGuilty) {
            List<Span> segments = Span.segments(tail.example(), evidence.index().delimiter());
            int end = tail.moving().start();
            Span holder = segments.get(Span.segmentAt(segments, end));
            end -= holder.start() == end ? evidence.index().delimiter().length() : 0;
            int constant = evidence.sample().firstVarying().position() - 1;
            int start = segments.get(Math.min(constant, segments.size() - 1)).start();
            String values = Figures.counted(group.prefixes(), "value");
            dissection.mark(
                    new Span(start < end ? start : 0, Math.max(0, end)),
                    group.kind() == Kind.HOT_PREFIX ? "1 of " + values : values,
                    true);
        }
        return dissection.anatomy();
    }

    /** {@code Keys}, or {@code Behind "app#", keys}. */
    static Prose keysOf(TailGroup group) {
        RowKey stem = group.leader().stem();
        return stem.length() == 0 ? Prose.of("Keys") : Prose.of("Behind {}, keys", stem);
    }

    /** {@code all the load}, or {@code 45% of the load}. */
    static String load(double share) {
        return share > 0.995 ? "all the load" : Math.round(100 * share) + "% of the load";
    }

    private Diagnosis diagnose(Evidence evidence, TailGroup group) {
        List<Period> guilty = group.guiltyOf();
        List<KeyRange> keys = group.keys(evidence.index());
        Sample own = Sample.of(evidence.index(), keys);
        Finding finding = new Finding(
                kind,
                guilty.size() > 1 ? Severity.HOTSPOT : Severity.WARNING,
                explain(group).then("{}", evidence.toll(guilty)),
                group.regions(evidence.index()),
                anatomy(evidence, group, own),
                List.of());
        return new Diagnosis(finding, keys, search -> search.spread(own, new TailRemedies(group, own).options()));
    }
}

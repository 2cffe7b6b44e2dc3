package dev.keyheat.advice.internal.stores;

import dev.keyheat.access.RowKey;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.ScopedKeys;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Rules;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** New keys for those that crowd into a few hash tags. Keys of other forms stay as they are. */
final class TagRemedies {
    /** A template with more rules or prefixes than this is no longer one that a person would read. */
    private static final int MOST_PREFIXES = 12;

    private static final RowKey OPEN = RowKey.of("{");
    private static final RowKey CLOSE = RowKey.of("}");
    private static final Set<FieldKind> ENTITIES =
            Set.of(FieldKind.ID, FieldKind.UNIQUE, FieldKind.COUNTER, FieldKind.TEXT);

    /** A sampled key of a crowded tag. */
    private record Example(TaggedKey key, RowType type) {}

    /** The text ahead of a key's tag, and that between its tag and its entity's id. */
    private record Lead(String head, String middle) {
        static Optional<Lead> of(Example example) {
            RowKey key = example.key.key();
            KeySchema schema = example.type.schema().fitting(key);
            List<Span> spans = schema.spans(key);
            String text = Span.characters(key);
            return schema.fields().stream()
                    .filter(field -> ENTITIES.contains(field.kind()))
                    .map(field -> spans.get(field.index()).start())
                    .filter(start -> start > example.key.close())
                    .findFirst()
                    .map(start -> new Lead(
                            text.substring(0, example.key.open()), text.substring(example.key.close() + 1, start)));
        }

        RowKey with(RowKey tag) {
            return Span.bytes(head + Span.characters(tag) + middle);
        }
    }

    private final Evidence evidence;
    private final List<CrowdedTag> tags;
    private final RowKey delimiter;
    private final List<Sample> samples;
    private final List<Example> examples;

    TagRemedies(Evidence evidence, List<CrowdedTag> tags, KeySet keys) {
        this.evidence = evidence;
        this.tags = tags;
        delimiter = evidence.index().delimiter().text();
        Set<RowKey> crowded = tags.stream().map(CrowdedTag::tag).collect(Collectors.toSet());
        samples = evidence.table().rowTypes().stream()
                .filter(type -> !type.keys().within(keys).isEmpty())
                .map(type -> evidence.sample(type, type.keys().within(keys)))
                .toList();
        examples = samples.stream()
                .flatMap(sample -> sample.draws().stream()
                        .flatMap(draw -> TaggedKey.of(draw.key()).stream())
                        .filter(key -> crowded.contains(key.tag()))
                        .map(key -> new Example(key, sample.type())))
                .toList();
    }

    List<Fix> fixes(FixSearch search, Severity severity) {
        List<Candidate> candidates = examples.isEmpty()
                ? List.of()
                : Stream.concat(moveToEntity().stream(), Stream.of(drop())).toList();
        List<Fix> fixes = severity == Severity.HOTSPOT
                ? search.spreadIfPossible(
                        samples.get(0),
                        new FixSearch.Options(candidates, List.of(), tags.get(0).share()))
                : search.improve(samples.get(0), candidates, trial -> trial.mergedKeys() == 0);
        return !fixes.isEmpty()
                ? fixes
                : List.of(Candidate.inWords(
                        "Narrow the hash tag",
                        "Put in the braces only what one command needs together, such as a user's id. Commands on keys"
                                + " of different tags then fail with CROSSSLOT."));
    }

    /** One rule for each stretch of text that comes before an entity's id, whatever tag it holds. None if some keys have no id after the tag. */
    private Optional<Candidate> moveToEntity() {
        Map<Lead, List<Example>> byLead = new LinkedHashMap<>();
        List<RowType> ofOneRule = samples.stream()
                .map(Sample::type)
                .filter(this::hasSortsBehindTags)
                .toList();
        for (Example example : examples) {
            if (ofOneRule.contains(example.type)) {
                continue;
            }
            Optional<Lead> lead = Lead.of(example);
            if (lead.isEmpty() || byLead.size() > MOST_PREFIXES) {
                return Optional.empty();
            }
            byLead.computeIfAbsent(lead.get(), unused -> new ArrayList<>()).add(example);
        }
        return Optional.of(new Candidate(
                "Move the hash tag to the id",
                Prose.of("Each id gets a slot by itself, and the keys of one id still share it. Commands that span"
                        + " several ids, such as MGET, a transaction or a script, then fail with CROSSSLOT: send one"
                        + " for each id."),
                Rules.joined(Stream.concat(
                                        ofOneRule.stream().map(this::taggingEverySort),
                                        byLead.entrySet().stream()
                                                .map(group -> tagging(group.getKey(), group.getValue())))
                                .toList())
                        .template(),
                Candidate.Approach.LEADS_WITH_ID));
    }

    /** The id runs to the next delimiter, if any key has one. Where several tags of a row type are crowded, the next may be too, so all its keys change alike. */
    private Rules tagging(Lead lead, List<Example> own) {
        List<RowKey> prefixes = own.stream()
                .map(example -> lead.with(example.key.tag()))
                .distinct()
                .toList();
        List<KeyPattern.Element> pattern = new ArrayList<>();
        List<Part> parts = new ArrayList<>();
        if (prefixes.size() == 1) {
            pattern.add(new KeyPattern.Literal(prefixes.get(0)));
            parts.add(new Part.Text(own.get(0).key.untaggedTo(prefixes.get(0).length())));
        } else {
            pattern.addAll(List.of(
                    new KeyPattern.Literal(Span.bytes(lead.head + "{")),
                    slot("tag"),
                    new KeyPattern.Literal(Span.bytes("}" + lead.middle))));
            parts.addAll(List.of(
                    new Part.Text(Span.bytes(lead.head)), field("tag"), new Part.Text(Span.bytes(lead.middle))));
            parts.removeIf(
                    part -> part instanceof Part.Text text && text.bytes().length() == 0);
        }
        pattern.add(slot("id"));
        parts.addAll(List.of(new Part.Text(OPEN), field("id"), new Part.Text(CLOSE)));
        boolean goesOn = delimiter.length() > 0
                && own.stream()
                        .anyMatch(example -> Span.characters(example.key.key())
                                        .indexOf(
                                                Span.characters(delimiter),
                                                lead.with(example.key.tag()).length())
                                >= 0);
        if (goesOn) {
            pattern.add(new KeyPattern.Slot("rest", KeyPattern.OPEN, delimiter));
            parts.add(field("rest"));
        }
        Rule rule = new Rule(Scope.prefixes(prefixes), new KeyPattern(pattern), parts);
        RowType type = own.get(0).type;
        return prefixes.size() > 1 && isAllOf(type, lead) ? evidence.table().scoped(type, rule) : scoped(rule, type);
    }

    /** Whether several tags are crowded, and all keys of a row type go as <code>{tag}:sort:id</code> does, with several sorts. */
    private boolean hasSortsBehindTags(RowType type) {
        String mark = Pattern.quote(Span.characters(delimiter));
        Pattern oneWord = Pattern.compile(mark + "((?!" + mark + ").)+" + mark);
        List<Optional<Lead>> leads = evidence.sample(type).draws().stream()
                .map(draw -> TaggedKey.of(draw.key()).flatMap(key -> Lead.of(new Example(key, type))))
                .distinct()
                .toList();
        return tags.size() > 1
                && leads.size() > 1
                && leads.stream()
                        .allMatch(lead -> lead.filter(own -> own.head.isEmpty()
                                        && oneWord.matcher(own.middle).matches())
                                .isPresent());
    }

    private Rules taggingEverySort(RowType type) {
        KeyPattern pattern = new KeyPattern(List.of(
                new KeyPattern.Literal(OPEN),
                slot("tag"),
                new KeyPattern.Literal(Span.bytes("}" + Span.characters(delimiter))),
                slot("sort"),
                new KeyPattern.Literal(delimiter),
                slot("id"),
                new KeyPattern.Slot("rest", KeyPattern.OPEN, delimiter)));
        Part mark = new Part.Text(delimiter);
        List<Part> parts = List.of(
                field("tag"),
                mark,
                field("sort"),
                mark,
                new Part.Text(OPEN),
                field("id"),
                new Part.Text(CLOSE),
                field("rest"));
        return evidence.table().scoped(type, new Rule(Scope.prefixes(List.of(OPEN)), pattern, parts));
    }

    private boolean isAllOf(RowType type, Lead lead) {
        return evidence.sample(type).draws().stream()
                .allMatch(draw -> TaggedKey.of(draw.key())
                        .flatMap(key -> Lead.of(new Example(key, type)))
                        .filter(lead::equals)
                        .isPresent());
    }

    private Candidate drop() {
        Scope scope = Scope.prefixes(
                examples.stream().map(example -> example.key.prefix()).toList());
        // Where several tags are crowded, the next may be too.
        if (scope.keys().size() > 1) {
            scope = new Scope(examples.stream()
                    .flatMap(example -> example.type.scope().claims().stream())
                    .toList());
        }
        List<KeyPattern.Element> pattern = new ArrayList<>(
                List.of(new KeyPattern.Literal(OPEN), slot("tag"), new KeyPattern.Literal(CLOSE), slot("rest")));
        List<Part> parts = new ArrayList<>(List.of(field("tag"), field("rest")));
        if (examples.stream().anyMatch(example -> example.key.open() > 0)) {
            pattern.add(0, slot("head"));
            parts.add(0, field("head"));
        }
        return new Candidate(
                "Drop the hash tag",
                Prose.of("Without the braces, the whole key picks its slot. Any command on several of these keys, such"
                        + " as MGET, a transaction or a script, then fails with CROSSSLOT."),
                scoped(new Rule(scope, new KeyPattern(pattern), parts), examples.get(0).type)
                        .template(),
                Candidate.Approach.SCATTERS);
    }

    /** A rule for exactly one row type's keys takes that type's own scope, as other fixes do. */
    private Rules scoped(Rule rule, RowType type) {
        return ScopedKeys.of(evidence.index(), List.of(rule.scope())).get(0).equals(type.keys())
                ? evidence.table().scoped(type, rule)
                : new Rules(List.of(rule));
    }

    private static KeyPattern.Slot slot(String name) {
        return new KeyPattern.Slot(name, KeyPattern.OPEN);
    }

    private static Part field(String name) {
        return Part.Field.of(new Source.Column(name));
    }
}

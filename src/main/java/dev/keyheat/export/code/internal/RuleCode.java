package dev.keyheat.export.code.internal;

import static java.util.stream.Collectors.joining;

import dev.keyheat.access.Delimiter;
import dev.keyheat.access.RowKey;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The functions of one rule: its key and, under a salt, its reads and scans.
 *
 * @param columns the parameter that stands for each column of the template
 */
record RuleCode(Rule rule, Names.Functions functions, Syntax syntax, Map<String, String> columns) {
    boolean hasRandomSalt() {
        return rule.parts().stream().anyMatch(Part.RandomSalt.class::isInstance);
    }

    /** A call of its key function, from one whose bucket may be beyond this rule's. */
    String callKey() {
        String bucket = Expressions.BUCKET + (syntax == Syntax.GO ? "%" : " % ") + rule.randomBuckets();
        return functions.rowKey() + "("
                + (hasRandomSalt()
                        ? parameters().arguments(bucket)
                        : parameters().arguments()) + ")";
    }

    /** Only for a rule with a random salt. */
    String callReadKeys() {
        return functions.readKeys() + "(" + parameters().arguments() + ")";
    }

    void addTo(SourceFile file, Names names, Delimiter delimiter) {
        NamedFields fields = NamedFields.of(rule, syntax, names.nested(), file);
        Expressions expressions = new Expressions(syntax, delimiter, columns, fields.variables());
        file.addFunction(
                takesOldKey() ? "keyFromOld" : "key",
                Map.of(
                        "rowKey", functions.rowKey(),
                        "parameters", parameters().declarations(hasRandomSalt()),
                        "fields", fields.statements(),
                        "parts", rule.parts().stream().map(expressions::of).collect(joining(",\n"))));
        if (hasRandomSalt()) {
            file.addFunction(
                    "lookUp",
                    Map.of(
                            "readKeys", functions.readKeys(),
                            "rowKey", functions.rowKey(),
                            "readParameters", parameters().declarations(false),
                            "arguments", parameters().arguments(Expressions.BUCKET),
                            "randomBuckets", Integer.toString(rule.randomBuckets()),
                            "lastBucket", Integer.toString(rule.randomBuckets() - 1)));
        }
        rule.firstSalt().ifPresent(salt -> file.addFunction("ranges", describeRanges(salt, expressions)));
    }

    private Map<String, String> describeRanges(int salt, Expressions expressions) {
        List<Part> parts = rule.parts();
        Optional<RowKey> prefix = new SaltPrefix(rule, expressions.delimiter()).before(salt);
        List<String> head = new ArrayList<>();
        if (salt > 0) {
            head.add(prefix.map(syntax::literal).orElse("prefix"));
        }
        head.add(expressions.bucketOf(parts.get(salt)));
        parts.stream()
                .skip(salt + 1L)
                .takeWhile(Part.Text.class::isInstance)
                .map(expressions::of)
                .forEach(head::add);
        return Map.of(
                "scanRanges", functions.scanRanges(),
                "buckets", Integer.toString(parts.get(salt).saltBuckets()),
                "head", String.join(", ", head),
                "prefixParameter", prefix.isPresent() ? "" : syntax.parameter(Syntax.Type.BYTES, "prefix") + ", ",
                "prefixNote", prefix.isPresent() ? "" : " Prefix is all that comes before the salt.");
    }

    private Parameters parameters() {
        return new Parameters(syntax, takesOldKey(), rule.sources(), columns);
    }

    /** One rule of several takes it even if no part does, to give it back where a column is missing. */
    private boolean takesOldKey() {
        return !functions.rowKey().equals(syntax.exported("rowKey"))
                || rule.fields() != null
                || rule.sources().stream()
                        .anyMatch(source -> source instanceof Source.Key || source instanceof Source.Segments);
    }
}

package dev.keyheat.export.code.internal;

import static java.util.stream.Collectors.joining;

import dev.keyheat.template.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a function that builds a key takes: the old key, columns, the time and a bucket, always in that order. */
final class Parameters {
    private final Syntax syntax;
    private final Map<String, Syntax.Type> types = new LinkedHashMap<>();

    /** The map gives the parameter that stands for each column. */
    Parameters(Syntax syntax, boolean takesOldKey, List<Source> sources, Map<String, String> columns) {
        this.syntax = syntax;
        if (takesOldKey) {
            types.put(syntax.variable(Expressions.OLD_KEY), Syntax.Type.BYTES);
        }
        columns.forEach((column, name) -> {
            if (sources.contains(new Source.Column(column))) {
                types.put(name, Syntax.Type.TEXT);
            }
        });
        if (sources.contains(new Source.Time())) {
            types.put(syntax.variable(Expressions.TIME), Syntax.Type.MILLIS);
        }
    }

    String declarations(boolean withBucket) {
        Map<String, Syntax.Type> all = new LinkedHashMap<>(types);
        if (withBucket) {
            all.put(Expressions.BUCKET, Syntax.Type.BUCKET);
        }
        return all.entrySet().stream()
                .map(parameter -> syntax.parameter(parameter.getValue(), parameter.getKey()))
                .collect(joining(", "));
    }

    String arguments() {
        return String.join(", ", types.keySet());
    }

    String arguments(String bucket) {
        return types.isEmpty() ? bucket : arguments() + ", " + bucket;
    }
}

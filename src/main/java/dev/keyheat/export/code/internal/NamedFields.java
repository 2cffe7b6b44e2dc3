package dev.keyheat.export.code.internal;

import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The code that takes an old key apart by a rule's pattern.
 *
 * @param statements whole lines; none if the rule has no pattern
 * @param variables by the name of each field that the rule uses. Go refuses a variable that is not used
 */
record NamedFields(String statements, Map<String, String> variables) {
    static NamedFields of(Rule rule, Syntax syntax, Names names, SourceFile file) {
        KeyPattern pattern = rule.fields();
        if (pattern == null) {
            return new NamedFields("", Map.of());
        }
        String reader = names.variableFor("reader");
        Map<String, String> variables = new HashMap<>();
        List<String> steps = new ArrayList<>();
        for (int at = 0; at < pattern.elements().size(); at++) {
            String value = read(pattern.steps().get(at), reader, syntax);
            if (pattern.elements().get(at) instanceof KeyPattern.Slot slot && uses(rule, slot)) {
                String name = names.variableFor(slot.name());
                variables.put(slot.name(), name);
                steps.add(file.fill("keepField", Map.of("name", name, "value", value)));
            } else {
                steps.add(file.fill("skipField", Map.of("value", value)));
            }
        }
        return new NamedFields(
                file.fill("readFields", Map.of("reader", reader, "steps", String.join("\n", steps))) + "\n", variables);
    }

    private static String read(KeyPattern.Step step, String reader, Syntax syntax) {
        boolean open = step.width() == KeyPattern.OPEN;
        if (step.text().length() > 0) {
            return syntax.method(reader, open ? "tail" : "expect", syntax.literal(step.text()));
        } else if (step.lengthBytes() > 0) {
            return syntax.method(reader, "withLength", step.lengthBytes());
        } else if (!open) {
            return syntax.method(reader, "take", step.width());
        }
        return step.stop().length() == 0
                ? syntax.method(reader, "rest", step.back())
                : syntax.method(reader, "upTo", syntax.literal(step.stop()), step.back());
    }

    private static boolean uses(Rule rule, KeyPattern.Slot slot) {
        return rule.parts().stream()
                .anyMatch(part ->
                        part instanceof Part.Field field && field.sources().contains(new Source.Column(slot.name())));
    }
}

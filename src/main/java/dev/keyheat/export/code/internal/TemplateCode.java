package dev.keyheat.export.code.internal;

import dev.keyheat.access.Delimiter;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.internal.Claim;
import dev.keyheat.template.internal.Claims;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Scope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The functions of a whole template: those of each rule, and those that choose among the rules. */
public final class TemplateCode {
    private final KeyTemplate template;
    private final Syntax syntax;
    private final SourceFile file;
    private final Names names;
    private final Map<String, String> columns = new LinkedHashMap<>();

    /** By the rule's place. A rule that only shields keys from a wider one needs no function. */
    private final Map<Integer, RuleCode> rules = new LinkedHashMap<>();

    private TemplateCode(KeyTemplate template, Syntax syntax) {
        this.template = template;
        this.syntax = syntax;
        Snippets snippets = new Snippets(syntax);
        file = new SourceFile(syntax, snippets);
        names = new Names(syntax, snippets);
    }

    public static String of(KeyTemplate template, Delimiter delimiter, Syntax syntax) {
        return new TemplateCode(template, syntax).write(delimiter);
    }

    private String write(Delimiter delimiter) {
        template.columns().forEach(column -> columns.put(column, names.variableFor(column)));
        List<Rule> all = template.rules().list();
        if (all.size() == 1 && all.get(0).scope().equals(Scope.OTHERS)) {
            rules.put(0, new RuleCode(all.get(0), names.unscoped(), syntax, columns));
        } else {
            for (int at = 0; at < all.size(); at++) {
                Rule rule = all.get(at);
                if (!rule.keepsKeys()) {
                    rules.put(at, new RuleCode(rule, names.functionsOf(rule.scope(), at + 1), syntax, columns));
                }
            }
            addChoices();
        }
        rules.values().forEach(rule -> rule.addTo(file, names, delimiter));
        return file.write(template.toString(), delimiter);
    }

    private void addChoices() {
        String oldKey = syntax.variable(Expressions.OLD_KEY);
        boolean random = rules.values().stream().anyMatch(RuleCode::hasRandomSalt);
        addChoice("chooseKey", random, RuleCode::callKey, oldKey);
        if (random) {
            addChoice(
                    "chooseReadKeys",
                    false,
                    rule -> rule.hasRandomSalt() ? rule.callReadKeys() : listOf(rule.callKey()),
                    listOf(oldKey));
        }
    }

    /** Tries the claims in the order that {@link Claims} does. */
    private void addChoice(String form, boolean takesBucket, Function<RuleCode, String> call, String unchanged) {
        StringBuilder branches = new StringBuilder();
        String otherwise = unchanged;
        for (Claims.Entry entry : template.rules().claims().entries()) {
            Claim claim = entry.claim();
            RuleCode rule = rules.get(entry.owner());
            String result = rule == null ? unchanged : call.apply(rule);
            if (!claim.exact() && claim.key().length() == 0) {
                otherwise = result;
            } else {
                Map<String, String> values = Map.of("key", syntax.literal(claim.key()), "result", result);
                String test = switch (claim.kind()) {
                    case ROW -> "ifRow";
                    case PREFIX -> "ifPrefix";
                    case PATTERN -> "ifPattern";
                };
                branches.append(file.fill(test, values)).append('\n');
            }
        }
        file.addFunction(
                form,
                Map.of(
                        "parameters",
                        new Parameters(syntax, true, template.sources(), columns).declarations(takesBucket),
                        "bucketNote",
                        takesBucket ? " For bucket, draw any int that is not negative." : "",
                        "branches",
                        branches.toString(),
                        "otherwise",
                        otherwise));
    }

    private String listOf(String key) {
        return file.fill("listOfOne", Map.of("value", key));
    }
}

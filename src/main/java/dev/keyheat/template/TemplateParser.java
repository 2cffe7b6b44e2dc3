package dev.keyheat.template;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.PatternParser;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a template's text into its rules, or says where the first mistake is. */
final class TemplateParser {
    /** Room for a rule for each of dozens of row types, while no template can make a replay run on. */
    private static final int MOST_CHARACTERS = 20_000;

    private static final int MOST_SOURCES_AND_FILTERS = 500;
    private static final int CHARACTERS_QUOTED = 60;

    /** These start a rule or describe it, and add nothing to the key. Spaces around them are only for the eye. */
    private static final Pattern DIRECTIVE = Pattern.compile(" *+\\{(" + Scope.WORDS + "|fields):([^{}]*+)} *+");

    private final String text;
    private final Function<Source, Optional<String>> objection;
    private final List<Rule> rules = new ArrayList<>();
    private final StringBuilder literal = new StringBuilder();
    private int sourcesAndFilters;

    // The rule that is being read.
    private int ruleStart;
    private Scope scope = Scope.OTHERS;
    private @Nullable KeyPattern fields;
    private final List<Part> parts = new ArrayList<>();

    private TemplateParser(String text, Function<Source, Optional<String>> objection) {
        this.text = text;
        this.objection = objection;
    }

    /** The function says why a source cannot be used, if it cannot. It is not asked about a rule's named fields. */
    static List<Rule> parse(String text, Function<Source, Optional<String>> objection) {
        return new TemplateParser(text, objection).parse();
    }

    private List<Rule> parse() {
        if (text.length() > MOST_CHARACTERS) {
            throw tooLarge(Figures.whole(MOST_CHARACTERS) + " characters");
        }
        Matcher directive = DIRECTIVE.matcher(text);
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (text.startsWith("{{", at) || text.startsWith("}}", at)) {
                literal.append(next);
                at++;
            } else if (next == '}') {
                throw mistake(at, at + 1, "This brace closes nothing. For a brace in the key, write }}.");
            } else if (directive.region(at, text.length()).lookingAt()) {
                obey(directive);
                at = directive.end() - 1;
            } else if (next == '{') {
                int closing = closingBrace(at);
                addField(at + 1, closing);
                at = closing;
            } else {
                literal.append(next);
            }
        }
        endRule(text.length());
        return rules;
    }

    private void obey(Matcher directive) {
        if (objection.apply(new Source.Key()).isPresent()) {
            throw mistake(
                    directive.start(1),
                    directive.end(1),
                    "{" + directive.group(1) + ":...} looks at a logged key, and there is none here. Leave it out, and"
                            + " write one key for all rows.");
        }
        if (directive.group(1).equals("fields")) {
            if (fields != null || !parts.isEmpty() || !literal.isEmpty()) {
                throw mistake(
                        directive.start(1),
                        directive.end(1),
                        "{fields:...} comes once in a rule, after its scope and before its key.");
            }
            if (directive.group(2).isBlank()) {
                throw mistake(
                        directive.start(1), directive.end(1), "fields needs a pattern, as in {fields:order#<id>}.");
            }
            fields = PatternParser.parse(text, directive.start(2), directive.end(2), this::mistake)
                    .pattern();
            return;
        }
        if (directive.start() > 0) {
            endRule(directive.start());
        }
        ruleStart = directive.start(1) - 1;
        scope = Scope.parse(directive.group(1), directive.group(2));
        for (Rule earlier : rules) {
            if (earlier.scope().sharesAClaimWith(scope)) {
                throw mistake(
                        ruleStart, directive.end(2) + 1, "An earlier rule is for the same keys. Keep one of them.");
            }
        }
    }

    private void endRule(int end) {
        addText();
        if (parts.stream().allMatch(Part.Text.class::isInstance)) {
            throw mistake(
                    ruleStart,
                    end,
                    (ruleStart == 0 && end == text.length() ? "A template" : "Each rule")
                            + " needs a field in braces, as in {2}#{1}, or every access would go to one row.");
        }
        rules.add(new Rule(scope, fields, parts));
        parts.clear();
        fields = null;
    }

    private void addField(int start, int end) {
        addText();
        Part part = new FieldParser(text, objection, fields).parse(start, end);
        if (part instanceof Part.RandomSalt && parts.stream().anyMatch(Part.RandomSalt.class::isInstance)) {
            throw mistake(
                    start,
                    end,
                    (scope.equals(Scope.OTHERS) ? "A template" : "A rule")
                            + " can have one random salt. Give the first more buckets instead.");
        }
        sourcesAndFilters += part instanceof Part.Field field
                ? field.sources().size() + field.filters().size()
                : 1;
        if (sourcesAndFilters > MOST_SOURCES_AND_FILTERS) {
            throw tooLarge(MOST_SOURCES_AND_FILTERS + " fields and filters");
        }
        parts.add(part);
    }

    private void addText() {
        if (!literal.isEmpty()) {
            parts.add(new Part.Text(RowKey.ofEscaped(literal.toString())));
            literal.setLength(0);
        }
    }

    private int closingBrace(int opening) {
        int closing = text.indexOf('}', opening);
        int nextOpening = text.indexOf('{', opening + 1);
        if (closing < 0 || (nextOpening >= 0 && nextOpening < closing)) {
            throw mistake(opening, opening + 1, "This brace is never closed. For a brace in the key, write {{.");
        }
        return closing;
    }

    /** Quotes only the start, since the whole would bury the message. */
    private TemplateException tooLarge(String limit) {
        String start = text.substring(0, text.offsetByCodePoints(0, CHARACTERS_QUOTED));
        return new TemplateException(
                start + "...",
                0,
                start.length(),
                "A template can have " + limit + " at most. Take neighbouring segments together, as in {2..9}.");
    }

    private TemplateException mistake(int start, int end, String problem) {
        return new TemplateException(text, start, end, problem);
    }
}

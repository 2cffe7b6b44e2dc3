package dev.keyheat.ui.findings;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Fix;
import dev.keyheat.rekey.internal.design.NewKeyShape;
import dev.keyheat.rekey.internal.design.TableDesign;
import dev.keyheat.rekey.internal.design.Target;
import dev.keyheat.template.internal.Rule;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the recommendation does with one row type, or with some keys that it singles out.
 *
 * @param change the title of the fix; empty where the keys stay as they are
 * @param shape that of the new keys; empty where the keys stay as they are
 */
record RuleLine(String keys, String change, String shape) {

    /** Those that change, in the order of their findings, and then those that do not. None with no recommendation. */
    static List<RuleLine> of(Advice advice, TableDesign asLogged, KeyStyle style) {
        Fix whole = advice.recommendation();
        if (whole == null || whole.trial() == null) {
            return List.of();
        }
        TableDesign design = asLogged.under(whole.trial().template());
        return Stream.concat(design.changed().stream(), design.targets().stream())
                .distinct()
                .filter(target -> !isTakenWhole(target, design))
                .map(target -> design.ruleFor(target)
                        .map(rule -> new RuleLine(
                                target.describe(style),
                                titleOf(rule, advice).orElse(whole.title()),
                                NewKeyShape.of(target, rule, style)))
                        .orElseGet(() -> new RuleLine(restOf(target, design, style), "", "")))
                .toList();
    }

    boolean changes() {
        return !shape.isEmpty();
    }

    /** Under a filter, a rule names the prefix of the one row type that is left, which then has no rest. */
    private static boolean isTakenWhole(Target target, TableDesign design) {
        return target.wholeType()
                && design.ruleFor(target).isEmpty()
                && design.changed().stream()
                        .map(Target::scope)
                        .anyMatch(scope -> !scope.exact()
                                && scope.keys()
                                        .containsAll(target.type().scope().keys()));
    }

    private static String restOf(Target target, TableDesign design, KeyStyle style) {
        boolean partly =
                design.changed().stream().anyMatch(other -> other.type().equals(target.type()));
        return (partly ? "the rest of " : "") + target.describe(style);
    }

    private static Optional<String> titleOf(Rule rule, Advice advice) {
        return advice.findings().stream()
                .flatMap(finding -> finding.fixes().stream())
                .filter(fix -> fix.trial() != null
                        && fix.trial().template().rules().list().contains(rule))
                .map(Fix::title)
                .findFirst();
    }
}

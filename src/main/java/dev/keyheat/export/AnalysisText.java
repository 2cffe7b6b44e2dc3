package dev.keyheat.export;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Anatomy;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.ReadCost;
import dev.keyheat.advice.Trial;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Summary;
import java.time.ZoneId;
import java.util.List;

/** An analysis as text for a terminal, wrapped at 100 columns. */
public final class AnalysisText {
    private static final int WIDTH = 100;
    private static final int LABEL_WIDTH = 10;
    private static final int TOP_KEYS = 5;

    private final StringBuilder text = new StringBuilder();
    private final Advice advice;

    private AnalysisText(Advice advice) {
        this.advice = advice;
    }

    public static String of(Analysis analysis, ZoneId zone) {
        AnalysisText page = new AnalysisText(analysis.advice());
        analysis.facts(zone).forEach((label, fact) -> page.labelled("", label, fact));
        page.topKeys(analysis);
        page.text.append('\n');
        page.labelled("", "Verdict", page.advice.headline().show(KeyStyle.TEXT));
        page.advice.headroom(analysis.capacity()).ifPresent(sentence -> page.labelled("", "Capacity", sentence));
        List<Finding> findings = page.advice.findings();
        for (int i = 0; i < findings.size(); i++) {
            page.finding(i + 1, findings.get(i));
        }
        if (findings.stream().flatMap(finding -> finding.fixes().stream()).anyMatch(fix -> fix.trial() != null)) {
            page.text.append('\n');
            page.wrapped("", "", Trial.MIGRATION + " To see a fix's whole analysis, add --rekey 'TEMPLATE'.");
        }
        // Column and table names come from the log, and must not steer the terminal.
        return page.text.toString().replaceAll("[\\p{Cc}&&[^\\n]]", "?");
    }

    private void topKeys(Analysis analysis) {
        AccessIndex index = analysis.index();
        List<Summary.KeyLoad> top = analysis.topKeys().stream().limit(TOP_KEYS).toList();
        if (top.get(0).accesses() == 1) {
            labelled("", "Top keys", "none: each key has one access");
            return;
        }
        int width = Figures.whole(top.get(0).accesses()).length();
        for (Summary.KeyLoad key : top) {
            String count = Figures.whole(key.accesses());
            text.append(padded(key.equals(top.get(0)) ? "Top keys" : "", LABEL_WIDTH))
                    .append(" ".repeat(width - count.length()))
                    .append(count)
                    .append("  ")
                    .append(padded(Figures.percent((double) key.accesses() / index.accesses()), 8))
                    .append(KeyStyle.TEXT.name(index.key(key.rank())))
                    .append('\n');
        }
    }

    private void finding(int number, Finding finding) {
        text.append('\n')
                .append(number + ". " + finding.kind().title())
                .append(" (" + finding.severity().label() + ", "
                        + finding.kind().label() + ")\n");
        wrapped("   ", "   ", finding.summary().show(KeyStyle.TEXT));
        if (finding.anatomy() != null) {
            anatomy(finding.anatomy());
        }
        for (int i = 0; i < finding.fixes().size(); i++) {
            Fix fix = finding.fixes().get(i);
            text.append("\n   Fix " + (i + 1) + ": " + fix.title() + "\n");
            wrapped("     ", "     ", fix.reason().show(KeyStyle.TEXT));
            if (fix.trial() != null) {
                trial(fix.trial());
            }
        }
    }

    private void anatomy(Anatomy anatomy) {
        StringBuilder texts = new StringBuilder();
        StringBuilder labels = new StringBuilder();
        for (Anatomy.Part part : anatomy.parts()) {
            String shown = anatomy.show(part, KeyStyle.TEXT);
            shown = part.isDelimiter() ? shown : "[" + shown + "]";
            String label = part.guilty() ? "^ " + part.label() : part.label();
            int width = Math.max(shown.length(), label.length()) + 1;
            texts.append(padded(shown, width));
            labels.append(padded(label, width));
        }
        text.append("\n     " + texts.toString().stripTrailing() + "\n     "
                + labels.toString().stripTrailing() + "\n");
    }

    private void trial(Trial trial) {
        String indent = "     ";
        text.append(indent + padded("Template", LABEL_WIDTH) + trial.template() + "\n");
        Trial.Example example = trial.example();
        text.append(indent + padded("Example", LABEL_WIDTH) + example.before() + " -> " + example.after() + "\n");
        labelled(indent, "Nodes", trial.describeNodes(advice.replay(), "->"));
        String label = "Reads";
        for (ReadCost cost : trial.readCost()) {
            if (cost.isKnown()) {
                String change = ReadCost.describe(cost.before()) + " -> " + ReadCost.describe(cost.after());
                labelled(indent, label, cost.query().title() + ": " + change);
                label = "";
            }
        }
        labelled(indent, "Writes", trial.writeCost().describe());
        trial.cautions().forEach(caution -> labelled(indent, "Caution", caution));
    }

    private void labelled(String indent, String label, String value) {
        wrapped(indent + padded(label, LABEL_WIDTH), indent + " ".repeat(LABEL_WIDTH), value);
    }

    private void wrapped(String first, String further, String words) {
        StringBuilder line = new StringBuilder(first);
        boolean empty = true;
        for (String word : words.split(" ", -1)) {
            if (!empty && line.length() + 1 + word.length() > WIDTH) {
                text.append(line).append('\n');
                line = new StringBuilder(further);
                empty = true;
            }
            line.append(empty ? "" : " ").append(word);
            empty = false;
        }
        text.append(line).append('\n');
    }

    private static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }
}

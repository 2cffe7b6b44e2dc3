package dev.keyheat.export;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Anatomy;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.ReadCost;
import dev.keyheat.advice.Trial;
import dev.keyheat.contrast.Standout;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Summary;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import java.time.ZoneId;
import java.util.List;

/** An analysis as text for a terminal, wrapped at 100 columns. */
public final class AnalysisText {
    private static final int WIDTH = 100;
    private static final int LABEL_WIDTH = 10;
    private static final int TOP_KEYS = 5;
    private static final String INDENT = "     ";

    private final StringBuilder text = new StringBuilder();
    private final Advice advice;

    private final ZoneId zone;

    private AnalysisText(Advice advice, ZoneId zone) {
        this.advice = advice;
        this.zone = zone;
    }

    public static String of(Analysis analysis, ZoneId zone) {
        AnalysisText page = new AnalysisText(analysis.advice(), zone);
        analysis.facts(zone).forEach((label, fact) -> page.labelled("", label, fact));
        page.rowTypes(analysis.index());
        page.topKeys(analysis);
        page.line("");
        page.labelled("", "Verdict", page.advice.headline().in(zone).show(KeyStyle.TEXT));
        page.advice.headroom(analysis.capacity()).ifPresent(sentence -> page.labelled("", "Capacity", sentence));
        List<Finding> findings = page.advice.findings();
        for (int i = 0; i < findings.size(); i++) {
            page.finding(i + 1, findings.get(i));
        }
        page.recommendation();
        if (findings.stream().flatMap(finding -> finding.fixes().stream()).anyMatch(fix -> fix.trial() != null)) {
            page.line("");
            page.wrapped("", "", Trial.MIGRATION + " To see a fix's whole analysis, add --rekey 'TEMPLATE'.");
        }
        return page.text.toString();
    }

    private void rowTypes(AccessIndex index) {
        TableSchema table = Schemas.of(index);
        String label = table.hasSeveral() ? "Row types" : "Row key";
        for (RowType type : table.rowTypes()) {
            String share = padded(Figures.percent((double) type.accesses() / index.accesses()), 8);
            line(padded(label, LABEL_WIDTH) + (table.hasSeveral() ? share : "") + type.describe(KeyStyle.TEXT));
            label = "";
        }
    }

    /** One that is a single finding's fix has just been given in full, and is only named. */
    private void recommendation() {
        Fix fix = advice.recommendation();
        if (fix == null || fix.trial() == null) {
            return;
        }
        line("");
        line("Recommendation: " + fix.title());
        if (advice.findings().stream().noneMatch(finding -> finding.fixes().contains(fix))) {
            wrapped(INDENT, INDENT, fix.reason().show(KeyStyle.TEXT));
        }
        line(INDENT + padded("Template", LABEL_WIDTH) + fix.trial().template());
        outcome(fix.trial());
    }

    private void outcome(Trial trial) {
        labelled(INDENT, "Nodes", trial.describeNodes(advice.replay(), "->"));
        trial.describeGain(advice.replay()).ifPresent(gain -> labelled(INDENT, "Gain", gain));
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
            line(padded(key.equals(top.get(0)) ? "Top keys" : "", LABEL_WIDTH) + " ".repeat(width - count.length())
                    + count + "  " + padded(Figures.percent((double) key.accesses() / index.accesses()), 8)
                    + KeyStyle.TEXT.name(index.key(key.rank())));
        }
    }

    private void finding(int number, Finding finding) {
        line("");
        line(number + ". " + finding.title() + " (" + finding.severity().label() + ", "
                + finding.kind().label() + ")");
        wrapped("   ", "   ", finding.summary().in(zone).show(KeyStyle.TEXT));
        String label = "Stands out  ";
        for (Standout standout : finding.standsOut()) {
            wrapped("   " + label, "   " + " ".repeat(label.length()), standout.describe(KeyStyle.TEXT));
            label = " ".repeat(label.length());
        }
        if (finding.anatomy() != null) {
            anatomy(finding.anatomy());
        }
        for (int i = 0; i < finding.fixes().size(); i++) {
            Fix fix = finding.fixes().get(i);
            line("");
            line("   Fix " + (i + 1) + ": " + fix.title());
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
            String label = Printable.line(part.guilty() ? "^ " + part.label() : part.label());
            int width = Math.max(shown.length(), label.length()) + 1;
            texts.append(padded(shown, width));
            labels.append(padded(label, width));
        }
        line("");
        line("     " + texts.toString().stripTrailing());
        line("     " + labels.toString().stripTrailing());
    }

    private void trial(Trial trial) {
        line(INDENT + padded("Template", LABEL_WIDTH) + trial.template());
        Trial.Example example = trial.example();
        line(INDENT + padded("Example", LABEL_WIDTH) + example.before() + " -> " + example.after());
        outcome(trial);
        String label = "Reads";
        for (ReadCost cost : trial.readCost()) {
            if (cost.isKnown()) {
                String change = ReadCost.describe(cost.before()) + " -> " + ReadCost.describe(cost.after());
                labelled(INDENT, label, cost.query().title() + ": " + change);
                label = "";
            }
        }
        labelled(INDENT, "Writes", trial.writeCost().describe());
        trial.cautions().forEach(caution -> labelled(INDENT, "Caution", caution));
    }

    private void labelled(String indent, String label, String value) {
        wrapped(indent + padded(label, LABEL_WIDTH), indent + " ".repeat(LABEL_WIDTH), value);
    }

    private void wrapped(String first, String further, String words) {
        StringBuilder line = new StringBuilder(first);
        boolean empty = true;
        for (String word : Printable.line(words).split(" ", -1)) {
            if (!empty && line.length() + 1 + word.length() > WIDTH) {
                line(line.toString());
                line = new StringBuilder(further);
                empty = true;
            }
            line.append(empty ? "" : " ").append(word);
            empty = false;
        }
        line(line.toString());
    }

    /** All text is added here, so that no name from a log can start a line of its own. */
    private void line(String line) {
        text.append(Printable.line(line)).append('\n');
    }

    private static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }
}

package dev.keyheat.lessons;

import dev.keyheat.access.Figures;
import java.util.List;
import java.util.stream.Stream;

/**
 * One goal of a challenge, and how a key fared against it.
 *
 * @param result what was measured; empty until a key has been tried
 */
public record Mark(String subject, String goal, String result, boolean met) {
    /** A few writes may fall in the same millisecond under one good key and not under another. */
    private static final double ROWS_LEEWAY = 0.01;

    private static final String ROWS = "Rows";
    private static final String ROWS_GOAL = "one for each record";

    /** The goals, with no key tried yet. */
    public static List<Mark> goals(Design model) {
        return Stream.concat(
                        model.claims().stream()
                                .map(goal -> new Mark(subject(goal, model), goal.describe(model), "", false)),
                        Stream.of(new Mark(ROWS, ROWS_GOAL, "", false)))
                .toList();
    }

    /** Marks a key against the model answer's claims. It must also make as many rows, or it has lost data or moved it. */
    public static List<Mark> of(Outcome model, Outcome tried) {
        Design design = model.design();
        int wanted = model.run().rowsWritten();
        int made = tried.run().rowsWritten();
        boolean kept = Math.abs(made - wanted) <= ROWS_LEEWAY * wanted;
        String rows = kept
                ? Figures.counted(made, "row")
                : made < wanted
                        ? Figures.whole(wanted) + " merge into " + Figures.whole(made)
                        : Figures.whole(wanted) + " split into " + Figures.whole(made);
        return Stream.concat(
                        design.claims().stream()
                                .map(goal -> new Mark(
                                        subject(goal, design),
                                        goal.describe(design),
                                        goal.figure().spell(tried),
                                        goal.holds(tried))),
                        Stream.of(new Mark(ROWS, ROWS_GOAL, rows, kept)))
                .toList();
    }

    private static String subject(Claim goal, Design design) {
        Workload.Read read = design.workload().reads().get(goal.figure().read());
        return read != null
                ? read.title()
                : switch (goal.figure().measure()) {
                    case NODES -> "Spread";
                    case BUSIEST -> "The busiest node";
                    case HOTTEST -> "The hottest row";
                    default -> "In all";
                };
    }
}

package dev.keyheat.template;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.internal.Printable;

/** A mistake in a key template. The message repeats the template with the mistake underlined. */
public final class TemplateException extends KeyheatException {
    private final String template;
    private final String problem;
    private final int start;
    private final int end;

    TemplateException(String template, int start, int end, String problem) {
        super(problem + "\n  " + Printable.line(template) + "\n  " + " ".repeat(shownWidth(template, 0, start))
                + "^".repeat(Math.max(1, shownWidth(template, start, end))));
        this.template = template;
        this.problem = problem;
        this.start = start;
        this.end = end;
    }

    private static int shownWidth(String template, int from, int to) {
        return (int) Printable.line(template.substring(from, to)).codePoints().count();
    }

    public String template() {
        return template;
    }

    /** What is wrong and what to do, without the template. */
    public String problem() {
        return problem;
    }

    /** Where the mistake starts in the template's text. */
    public int start() {
        return start;
    }

    public int end() {
        return end;
    }
}

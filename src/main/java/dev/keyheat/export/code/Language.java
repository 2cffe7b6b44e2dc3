package dev.keyheat.export.code;

import dev.keyheat.export.code.internal.Syntax;

/** A language that code is written in. */
public enum Language {
    JAVA("Java", Syntax.JAVA),
    PYTHON("Python", Syntax.PYTHON),
    GO("Go", Syntax.GO);

    private final String title;
    private final Syntax syntax;

    Language(String title, Syntax syntax) {
        this.title = title;
        this.syntax = syntax;
    }

    public String title() {
        return title;
    }

    Syntax syntax() {
        return syntax;
    }
}

package dev.keyheat.export.code;

import dev.keyheat.access.Delimiter;
import dev.keyheat.export.code.internal.TemplateCode;
import dev.keyheat.template.KeyTemplate;

/** One source file that builds a template's key and, for a salt, the ranges that a scan must read. */
public final class GeneratedCode {
    private GeneratedCode() {}

    /** The source, in plain ASCII. The delimiter is that of the old keys, whose segments the template uses. */
    public static String of(KeyTemplate template, Delimiter delimiter, Language language) {
        return TemplateCode.of(template, delimiter, language.syntax());
    }
}

package dev.keyheat.cli;

import dev.keyheat.template.KeyTemplate;
import picocli.CommandLine.ITypeConverter;

/** Parses an option's key template, so that a mistake is wrong usage and is met before any log is read. */
final class TemplateConverter implements ITypeConverter<KeyTemplate> {
    @Override
    public KeyTemplate convert(String text) {
        return KeyTemplate.parse(text);
    }
}

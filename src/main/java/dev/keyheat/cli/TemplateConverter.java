package dev.keyheat.cli;

import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.TemplateException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Parses an option's key template, so that a mistake is wrong usage and is met before any log is read. */
final class TemplateConverter implements ITypeConverter<KeyTemplate> {
    @Override
    public KeyTemplate convert(String text) {
        try {
            return KeyTemplate.parse(text);
        } catch (TemplateException mistake) {
            throw new TypeConversionException(mistake.getMessage());
        }
    }
}

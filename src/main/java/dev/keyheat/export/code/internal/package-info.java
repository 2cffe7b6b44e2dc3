/** Fills each language's snippets with a template's rules. {@code TemplateCode} is the way in. */
@NullMarked
package dev.keyheat.export.code.internal;

import org.jspecify.annotations.NullMarked;

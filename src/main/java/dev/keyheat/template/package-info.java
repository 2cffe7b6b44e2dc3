/** Parses key templates such as <code>{2}#{1}</code> and applies them to accesses, on bytes. */
@NullMarked
package dev.keyheat.template;

import org.jspecify.annotations.NullMarked;

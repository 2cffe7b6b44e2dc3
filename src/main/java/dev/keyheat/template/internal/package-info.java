/** A template's rules, the keys that each is for, and the patterns that take a key apart into named fields. */
@NullMarked
package dev.keyheat.template.internal;

import org.jspecify.annotations.NullMarked;

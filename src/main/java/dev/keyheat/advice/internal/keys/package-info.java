/** Spells a new key for one row type from pieces of its old one. */
@NullMarked
package dev.keyheat.advice.internal.keys;

import org.jspecify.annotations.NullMarked;

/** What could break up load that keeps moving on to new keys: other keys, salts, and steps that need neither. */
@NullMarked
package dev.keyheat.advice.internal.tails;

import org.jspecify.annotations.NullMarked;

/** Bright cells that hang together, and the paths through them. */
@NullMarked
package dev.keyheat.advice.internal.chains;

import org.jspecify.annotations.NullMarked;

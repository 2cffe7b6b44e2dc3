/** Findings that hold for one store alone. */
@NullMarked
package dev.keyheat.advice.internal.stores;

import org.jspecify.annotations.NullMarked;

/** Proposes key changes for one row type, screens them on a sample, replays the best, and ranks them. */
@NullMarked
package dev.keyheat.advice.internal.fixes;

import org.jspecify.annotations.NullMarked;

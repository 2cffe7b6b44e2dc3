/** Findings on requests that are slow or fail, and what else in the log may be their cause. */
@NullMarked
package dev.keyheat.advice.internal.trouble;

import org.jspecify.annotations.NullMarked;

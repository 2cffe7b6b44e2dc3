/** The note on a job that walks through keys in use: which keys, when, and how often. */
@NullMarked
package dev.keyheat.advice.internal.sweeps;

import org.jspecify.annotations.NullMarked;

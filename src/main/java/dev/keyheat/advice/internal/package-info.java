/**
 * The advisor's steps in order: gather the evidence, run the detectors, prove their fixes, and join the best into one
 * recommendation.
 */
@NullMarked
package dev.keyheat.advice.internal;

import org.jspecify.annotations.NullMarked;

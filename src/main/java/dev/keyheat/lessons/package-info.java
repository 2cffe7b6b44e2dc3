/**
 * Packs of lessons and practice questions, the simulations behind their pictures and figures, and a student's scores.
 * No outcome is typed into a text: each is filled in from a replay.
 */
@NullMarked
package dev.keyheat.lessons;

import org.jspecify.annotations.NullMarked;

/**
 * Where load piles up in a replay, and how it moves: it stays on one row, keeps moving on to new keys, or walks
 * through keys in use. A finding starts from this; the key's schema only names the cause.
 */
@NullMarked
package dev.keyheat.advice.internal.movement;

import org.jspecify.annotations.NullMarked;

package dev.keyheat.advice;

import org.jspecify.annotations.Nullable;

/**
 * A change that helps.
 *
 * @param title what to do, in a few words
 * @param reason why it helps, and what it asks for
 * @param trial the whole log replayed under the new key; null if the fix is no key change that the log can show
 */
public record Fix(String title, Prose reason, @Nullable Trial trial) {}

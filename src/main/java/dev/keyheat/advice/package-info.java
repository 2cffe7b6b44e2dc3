/**
 * The verdict on a log, its findings, and fixes that are ranked by replaying the log under them. {@link
 * dev.keyheat.advice.Advisor} is the way in, and gives an {@link dev.keyheat.advice.Advice}. Text from a key reaches
 * the advice only as a {@code RowKey} or inside a template, never in a title or a label, since redaction hides nothing
 * else.
 */
@NullMarked
package dev.keyheat.advice;

import org.jspecify.annotations.NullMarked;

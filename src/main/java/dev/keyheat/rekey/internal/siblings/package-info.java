/**
 * Finds the queries that a key splits into many requests, one for each bucket or entity. Those requests are siblings.
 * Start at {@link SplitQueries}.
 */
@NullMarked
package dev.keyheat.rekey.internal.siblings;

import org.jspecify.annotations.NullMarked;

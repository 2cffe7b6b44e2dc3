/** The findings about one query that takes many requests: for each entity, or for each bucket of a salt. */
@NullMarked
package dev.keyheat.advice.internal.queries;

import org.jspecify.annotations.NullMarked;

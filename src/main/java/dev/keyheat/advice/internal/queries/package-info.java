/** The findings about what queries cost: scans that cross many rows, and one query that takes many requests. */
@NullMarked
package dev.keyheat.advice.internal.queries;

import org.jspecify.annotations.NullMarked;

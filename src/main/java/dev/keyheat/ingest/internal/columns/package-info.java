/**
 * What CSV and JSON share: which column plays which role, and how a record becomes an access. Start at {@code
 * ColumnPlan}.
 */
@NullMarked
package dev.keyheat.ingest.internal.columns;

import org.jspecify.annotations.NullMarked;

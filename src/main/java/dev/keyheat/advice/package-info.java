/**
 * The verdict on a log, its findings, and fixes that are ranked by replaying the log under them. A finding starts from
 * how the load moves; the key's shape only names the cause.
 */
@NullMarked
package dev.keyheat.advice;

import org.jspecify.annotations.NullMarked;

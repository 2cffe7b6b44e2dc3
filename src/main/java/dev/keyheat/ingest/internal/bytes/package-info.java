/** Searching, splitting and decoding the bytes of a record without making objects, and the limits on a record. */
@NullMarked
package dev.keyheat.ingest.internal.bytes;

import org.jspecify.annotations.NullMarked;

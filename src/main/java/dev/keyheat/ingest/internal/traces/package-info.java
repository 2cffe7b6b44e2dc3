/** Published traces of caches, object stores and disks. */
@NullMarked
package dev.keyheat.ingest.internal.traces;

import org.jspecify.annotations.NullMarked;

/** What accesses pass through before they are indexed: the filter, and the sample that previews a slow load. */
@NullMarked
package dev.keyheat.index.internal.input;

import org.jspecify.annotations.NullMarked;

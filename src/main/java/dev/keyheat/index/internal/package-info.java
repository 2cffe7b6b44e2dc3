/** Results that are worked out once for each index. */
@NullMarked
package dev.keyheat.index.internal;

import org.jspecify.annotations.NullMarked;

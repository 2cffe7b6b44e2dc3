/** What other packages need to know of a change of key, beyond the rekeyed log itself. */
@NullMarked
package dev.keyheat.rekey.internal;

import org.jspecify.annotations.NullMarked;

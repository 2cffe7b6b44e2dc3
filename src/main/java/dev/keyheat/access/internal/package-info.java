/** What every package shares, but the compatibility promise does not cover. */
@NullMarked
package dev.keyheat.access.internal;

import org.jspecify.annotations.NullMarked;

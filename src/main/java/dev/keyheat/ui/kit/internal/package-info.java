/** Controls that several features share, and that are no part of the public surface. */
@NullMarked
package dev.keyheat.ui.kit.internal;

import org.jspecify.annotations.NullMarked;

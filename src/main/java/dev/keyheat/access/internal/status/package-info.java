/** Which column holds a log's status, and which of its values are failures. Start at {@link StatusColumn}. */
@NullMarked
package dev.keyheat.access.internal.status;

import org.jspecify.annotations.NullMarked;

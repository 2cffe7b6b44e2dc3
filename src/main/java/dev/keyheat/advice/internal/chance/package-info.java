/** Whether some counts differ from the expected ones by more than chance, and where they do so most. */
@NullMarked
package dev.keyheat.advice.internal.chance;

import org.jspecify.annotations.NullMarked;

/** Scenarios, which describe a table and its traffic as data, and the logs that they give. */
@NullMarked
package dev.keyheat.simulate;

import org.jspecify.annotations.NullMarked;

/** Keys as a picture shows them: a tree of the schema's fields, each decoded, and shortened where room is short. */
@NullMarked
package dev.keyheat.heatmap.internal;

import org.jspecify.annotations.NullMarked;

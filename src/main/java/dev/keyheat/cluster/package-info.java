/** Replays an index on tablets and nodes under an ideal balancer. It gives figures and leaves the verdict to others. */
@NullMarked
package dev.keyheat.cluster;

import org.jspecify.annotations.NullMarked;

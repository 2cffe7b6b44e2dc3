/** What a cluster would do with the open log: its nodes, their capacity, and their tablets. */
@NullMarked
package dev.keyheat.ui.cluster;

import org.jspecify.annotations.NullMarked;

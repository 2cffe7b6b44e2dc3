package dev.keyheat.schema.internal.rowtypes;

import java.util.List;

/**
 * Groups of one shape, which together are a row type. The list grows as more are found.
 *
 * @param holdRows false where their keys are only the bounds of scans
 */
record AlikeGroups(KeyShape shape, boolean holdRows, List<KeyGroup> groups) {}

package dev.keyheat.ui.shell;

/** The places in the window that features fill. Nodes stand in the order in which they were added. */
public enum Slot {
    /** Shown while no log is open. */
    WELCOME,
    TOOLBAR_START,
    TOOLBAR_MIDDLE,
    TOOLBAR_END,
    /** The full width above the heatmap and the side panes. */
    BANNER,
    /** Stacked: the last visible node is on top. */
    MAP,

    STATUS_START,
    STATUS_END,
    /** Stacked over everything but the menus. */
    COVER
}

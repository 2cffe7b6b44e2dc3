package dev.keyheat.advice;

/** The kinds of read whose cost is compared between two keys. */
public enum Query {
    POINT("point", "One row"),
    ENTITY_RANGE("entity-range", "One entity over a time range"),
    MOMENT("moment", "All entities at one moment"),
    SITE("site", "All hosts of one site"),
    LOGGED_SCANS("logged-scans", "Each logged query"),
    PREFIX_RANGE("prefix-range", "One prefix over a time range"),
    ID_RANGE("id-range", "A range of ids");

    private final String label;
    private final String title;

    Query(String label, String title) {
        this.label = label;
        this.title = title;
    }

    /** Its name in JSON. */
    public String label() {
        return label;
    }

    public String title() {
        return title;
    }
}

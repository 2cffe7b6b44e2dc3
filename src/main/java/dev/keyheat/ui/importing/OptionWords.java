package dev.keyheat.ui.importing;

import dev.keyheat.access.Role;
import dev.keyheat.ingest.LogPreview;
import dev.keyheat.ingest.ReadOption;
import java.util.Map;

/** What the import view calls each reading option and its values. */
final class OptionWords {
    /**
     * How one option is offered.
     *
     * @param typed whether its value is typed, not chosen from a list
     */
    record Wording(String label, String help, boolean typed) {}

    private static final Map<String, String> VALUES = Map.ofEntries(
            Map.entry("s", "Seconds"),
            Map.entry("ms", "Milliseconds"),
            Map.entry("us", "Microseconds"),
            Map.entry("ns", "Nanoseconds"),
            Map.entry("ymd", "Year first"),
            Map.entry("dmy", "Day first"),
            Map.entry("mdy", "Month first"),
            Map.entry("text", "Text"),
            Map.entry("escaped", "Text with \\xHH"),
            Map.entry("base64", "Base64"),
            Map.entry("hex", "Hex"),
            Map.entry("range", "By key range"),
            Map.entry("hash", "By hash"),
            Map.entry(",", "Comma"),
            Map.entry(";", "Semicolon"),
            Map.entry("|", "Bar"),
            Map.entry("tab", "Tab"),
            Map.entry("space", "Space"));

    private OptionWords() {}

    static Wording of(ReadOption option) {
        return switch (option) {
            case FORMAT -> listed("Format", "The kind of log");
            case SEPARATOR -> listed("Separator", "What stands between a row's fields");
            case ENCODING -> new Wording("Encoding", "The text's encoding, such as windows-1252", true);
            case TIME_COLUMN ->
                listed("Time", "The column with each access's time. With none, line order is the clock");
            case KEY_COLUMN -> listed("Row key", "The column with the row key");
            case OP_COLUMN -> listed("Operation", "The column that says read, write, delete or scan");
            case COUNT_COLUMN -> listed("Count", "The column that says how many accesses a record stands for");
            case BYTES_COLUMN -> listed("Bytes", "The column with the bytes moved");
            case LATENCY_COLUMN -> listed("Latency", "The column with the latency");
            case TABLE_COLUMN -> listed("Table", "The column with the table's name");
            case STATUS_COLUMN ->
                listed("Status", "The column that tells success from failure: HTTP or gRPC codes, or words");
            case TIME_UNIT -> listed("Time unit", "What a numeric time counts");
            case LATENCY_UNIT -> listed("Latency unit", "What a latency counts");
            case ZONE -> new Wording("Time zone", "For times that name none, such as Europe/Paris or +05:30", true);
            case DATE_ORDER -> listed("Date order", "How to read a date such as 01/02/2025");
            case KEY_ENCODING -> listed("Keys are", "How the log spells the bytes of a key");
            case STORE -> listed("Store", "What serves the table, for its placement and its limits");
            case PLACEMENT -> listed("Placement", "How the store spreads keys over its nodes");
        };
    }

    static String value(ReadOption option, String value, LogPreview preview) {
        if (option.role().isEmpty()) {
            return VALUES.getOrDefault(value, value);
        }
        return preview.columns().stream()
                .filter(column -> column.optionValue().equals(value))
                .map(LogPreview.Column::name)
                .findFirst()
                .orElse(value.equals(ReadOption.NONE) ? "None" : value);
    }

    static String role(Role role) {
        return ReadOption.of(role).map(option -> of(option).label()).orElse("Scan");
    }

    private static Wording listed(String label, String help) {
        return new Wording(label, help, false);
    }
}

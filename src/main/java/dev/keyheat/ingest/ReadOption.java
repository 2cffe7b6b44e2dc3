package dev.keyheat.ingest;

import dev.keyheat.access.Role;
import dev.keyheat.access.internal.Store;
import dev.keyheat.ingest.internal.delimited.CsvDialect;
import dev.keyheat.ingest.internal.reading.Formats;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One thing that a user can say about how to read a log. */
public enum ReadOption {
    FORMAT(null),
    SEPARATOR(null),
    ENCODING(null),
    TIME_COLUMN(Role.TIME),
    KEY_COLUMN(Role.KEY),
    OP_COLUMN(Role.OPERATION),
    COUNT_COLUMN(Role.COUNT),
    BYTES_COLUMN(Role.BYTES),
    LATENCY_COLUMN(Role.LATENCY),
    TABLE_COLUMN(Role.TABLE),
    TIME_UNIT(null),
    LATENCY_UNIT(null),
    ZONE(null),
    DATE_ORDER(null),
    KEY_ENCODING(null),
    PLACEMENT(null),
    STATUS_COLUMN(Role.STATUS),
    STORE(null);

    /** Given for a column, says that the log has no such column. */
    public static final String NONE = "none";

    private final @Nullable Role role;

    ReadOption(@Nullable Role role) {
        this.role = role;
    }

    /** The option that names the column of a role, if there is one. */
    public static Optional<ReadOption> of(Role role) {
        return Arrays.stream(values()).filter(option -> option.role == role).findFirst();
    }

    /** The role whose column it names, if it names one. */
    public Optional<Role> role() {
        return Optional.ofNullable(role);
    }

    /** Its name on the command line: {@code --key-column}. */
    public String flag() {
        return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The values that it takes; empty if it takes free text. */
    public List<String> choices() {
        return switch (this) {
            case FORMAT -> Formats.names();
            case TIME_UNIT, LATENCY_UNIT -> List.of("s", "ms", "us", "ns");
            case DATE_ORDER -> List.of("dmy", "mdy", "ymd");
            case KEY_ENCODING -> List.of("text", "escaped", "base64", "hex");
            case PLACEMENT -> List.of("range", "hash");
            case STORE -> Arrays.stream(Store.values()).map(Store::label).toList();
            default -> List.of();
        };
    }

    void check(String value) {
        if (!choices().isEmpty() && !choices().contains(value)) {
            throw new IllegalArgumentException(
                    flag() + " takes one of " + String.join(", ", choices()) + ", not '" + value + "'.");
        }
        switch (this) {
            case ZONE -> check(value, ZoneId::of, "a zone such as UTC, Europe/Paris or +05:30");
            case ENCODING -> check(value, Charset::forName, "an encoding such as windows-1252 or Shift_JIS");
            case SEPARATOR -> check(value, CsvDialect::separatorNamed, "one punctuation mark, tab or space");
            default -> {}
        }
    }

    private void check(String value, Consumer<String> parser, String wanted) {
        try {
            parser.accept(value);
        } catch (DateTimeException | IllegalArgumentException e) {
            throw new IllegalArgumentException(flag() + " takes " + wanted + ", not '" + value + "'.", e);
        }
    }
}

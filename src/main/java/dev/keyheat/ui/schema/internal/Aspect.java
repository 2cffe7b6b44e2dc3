package dev.keyheat.ui.schema.internal;

import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import java.util.List;
import java.util.stream.Stream;

/** What can be said of a field beside its name and width. Each is one word of a key schema, from a few. */
enum Aspect {
    KIND("Kind", "How the field's values behave"),
    ENCODING("Encoding", "How the field's bytes stand for its value"),
    UNIT("Time unit", "What a time that is a number counts since 1970");

    /** In place of a word, where the schema says nothing. */
    static final String INFERRED = "";

    private final String title;
    private final String help;

    Aspect(String title, String help) {
        this.title = title;
        this.help = help;
    }

    String title() {
        return title;
    }

    String help() {
        return help;
    }

    List<String> words() {
        return switch (this) {
            case KIND -> Stream.of(FieldKind.values()).map(FieldKind::label).toList();
            case ENCODING -> List.of(INFERRED, "raw", "int", "signed", "ordered");
            case UNIT -> List.of(INFERRED, "s", "ms", "us", "ns");
        };
    }

    /** Its word among those that follow a field's name. A kind is always given, as it was inferred if need be. */
    String of(KeyField field, List<String> said) {
        return this == KIND
                ? field.kind().label()
                : said.stream().filter(words()::contains).findFirst().orElse(INFERRED);
    }

    boolean appliesTo(KeyField field) {
        return this != UNIT
                || (field.kind() == FieldKind.TIME && !field.encoding().isDate());
    }

    /** Some words with one for this aspect, and without any that it replaces or contradicts. */
    List<String> say(String word, List<String> said) {
        boolean noUnit = word.equals("raw") || (this == KIND && !word.equals(FieldKind.TIME.label()));
        Stream<String> left = said.stream()
                .filter(other -> !words().contains(other))
                .filter(other -> !(noUnit && UNIT.words().contains(other)));
        return Stream.concat(left, Stream.of(word))
                .filter(one -> !one.isEmpty())
                .toList();
    }

    static String describe(String word) {
        return switch (word) {
            case INFERRED -> "as found";
            case "raw" -> "raw bytes";
            case "int" -> "big-endian";
            case "signed" -> "sign-flipped";
            case "ordered" -> "ordered code";
            case "s" -> "seconds";
            case "ms" -> "milliseconds";
            case "us" -> "microseconds";
            case "ns" -> "nanoseconds";
            default -> word;
        };
    }
}

package dev.keyheat.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.access.KeyheatException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    @TempDir
    Path folder;

    @Test
    void aFailureOrACancelLeavesWhatWasThere() throws IOException {
        Path file = Files.writeString(folder.resolve("out.csv"), "old");
        OutputFile output = OutputFile.at(file, List.of());
        assertThatThrownBy(() -> output.write(out -> {
                    out.write(new byte[200_000]);
                    throw new UncheckedIOException(new IOException("No space left on device"));
                }))
                .hasMessage("Cannot write " + file + ": the disk is full. Free some space, or choose another disk.");
        assertThatThrownBy(() -> output.write(out -> {
                    throw new CancellationException();
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(file).hasContent("old");

        output.write(out -> out.write("new".getBytes(UTF_8)));
        assertThat(file).hasContent("new");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
    }

    @Test
    void anInputIsNeverOverwritten() throws IOException {
        Path logs = Files.createDirectory(folder.resolve("logs"));
        Path log = Files.writeString(logs.resolve("a.csv"), "log");
        for (Path input : List.of(log, logs, logs.resolve("../logs/a.csv"))) {
            assertThatThrownBy(() -> OutputFile.at(log, List.of(input)))
                    .isInstanceOf(KeyheatException.class)
                    .hasMessageContaining("part of the input");
        }
    }

    @Test
    void aPathThatCannotBeWrittenIsRefusedBeforeAnyWork() {
        assertThatThrownBy(() -> OutputFile.at(folder, List.of())).hasMessageContaining("it is a folder");
        assertThatThrownBy(() -> OutputFile.at(folder.resolve("no/out.png"), List.of()))
                .hasMessageContaining("there is no folder " + folder.resolve("no"));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Links need privileges there, and permissions differ")
    void aLinkIsWrittenThroughAndPermissionsAreKept() throws IOException {
        Path file = Files.writeString(folder.resolve("private.csv"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link.csv"), file);
        assertThatThrownBy(() -> OutputFile.at(link, List.of(file))).hasMessageContaining("part of the input");

        OutputFile.at(link, List.of()).write(out -> out.write('x'));
        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("x");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void jsonKeepsNullsAndPrintableText() throws IOException {
        record Result(String key, Double nodes, List<Integer> cells) {}
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        JsonOutput.write(new Result("é🔥\\x00", null, List.of(0, 3)), out);
        assertThat(out.toString(UTF_8)).isEqualTo("""
                {
                  "key": "é🔥\\\\x00",
                  "nodes": null,
                  "cells": [0, 3]
                }
                """);
    }
}

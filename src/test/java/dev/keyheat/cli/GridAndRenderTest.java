package dev.keyheat.cli;

import static dev.keyheat.cli.Run.keyheat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.heatmap.Palette;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GridAndRenderTest {
    @TempDir
    Path folder;

    private Path log;

    @BeforeEach
    void writeLog() throws IOException {
        log = Files.writeString(folder.resolve("log.csv"), """
                timestamp,row_key,operation,count,latency_ms
                2025-01-15T10:00:01Z,=a#1,read,2,1
                2025-01-15T10:00:09Z,=a#2,write,1,2.5
                2025-01-15T10:00:10Z,b#1,read,5,4
                """);
    }

    @Test
    void gridGivesBandsWindowsAndCellsAsJson() {
        assertThat(keyheat("grid", log, "--json", "--depth", 1, "--window", "10s")
                        .json()
                        .toString())
                .isEqualTo("""
                        {"metric":"ops","sampleEvery":1,\
                        "bands":[{"firstKey":"=a#1","lastKey":"=a#2"},{"firstKey":"b#1","lastKey":"b#1"}],\
                        "windows":[{"start":"2025-01-15T10:00:00Z","end":"2025-01-15T10:00:10Z"},\
                        {"start":"2025-01-15T10:00:10Z","end":"2025-01-15T10:00:20Z"}],\
                        "cells":[[3,0],[0,5]]}""");
    }

    @Test
    void gridGivesARowForEachCellAsCsv() {
        assertThat(keyheat("grid", log, "--bands", 1, "--window", "10s", "--metric", "mean-latency")
                        .out())
                .isEqualTo("""
                        first_key,last_key,start,end,mean-latency
                        \\x3Da#1,b#1,2025-01-15T10:00:00Z,2025-01-15T10:00:10Z,1.5
                        \\x3Da#1,b#1,2025-01-15T10:00:10Z,2025-01-15T10:00:20Z,4
                        """);
    }

    @ParameterizedTest
    @CsvSource({
        "--metric, bytes-read, 1, the log has no sizes",
        "--metric, heat, 2, 'is not one of ops, reads'",
        "--bands, 0, 2, from 1 to 1000",
        "--window, 10, 2, not a length",
        "--size, 9000x500, 2, 240 to 8192 pixels",
        "--compare, {2, 2, '^'"
    })
    void aWrongViewIsRefusedAndNothingIsWritten(String option, String value, int status, String message) {
        Path png = folder.resolve("out.png");
        Run run = keyheat("render", log, "-o", png, option, value);
        assertThat(run.status()).isEqualTo(status);
        assertThat(run.err()).contains(message);
        assertThat(png).doesNotExist();
    }

    @Test
    void renderDrawsAtTheChosenSizeAndTheme() throws IOException {
        BufferedImage usual = render();
        assertThat(usual.getWidth() + "x" + usual.getHeight()).isEqualTo("1920x1080");
        assertThat(usual.getRGB(0, 0)).isEqualTo(Palette.LIGHT.background());
        BufferedImage small = render("--size", "640x480", "--theme", "dark", "--compare", "{2}#{1}");
        assertThat(small.getWidth() + "x" + small.getHeight()).isEqualTo("640x480");
        assertThat(small.getRGB(0, 0)).isEqualTo(Palette.DARK.background());
    }

    @Test
    void redactedPicturesOfLogsThatDifferOnlyInTheirKeysAreTheSame() throws IOException {
        int[] redacted = pixels(render("--size", "640x480", "--redact"));
        int[] plain = pixels(render("--size", "640x480"));
        Files.writeString(log, Files.readString(log).replace("a#", "k#").replace("b#", "z#"));
        assertThat(pixels(render("--size", "640x480", "--redact"))).isEqualTo(redacted);
        assertThat(pixels(render("--size", "640x480"))).isNotEqualTo(plain);
    }

    private BufferedImage render(String... options) throws IOException {
        Path png = folder.resolve("out.png");
        Object[] args = Stream.concat(Stream.of("render", log, "-o", png), Stream.of(options))
                .toArray();
        assertThat(keyheat(args).status()).isZero();
        return ImageIO.read(png.toFile());
    }

    private static int[] pixels(BufferedImage image) {
        return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    }
}

package dev.keyheat.bench;

import dev.keyheat.access.Figures;
import dev.keyheat.heatmap.Metric;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.ToDoubleFunction;

/** Times the real window: its launch, and how soon it answers. */
record WindowMeasures(Path logs, int runs) {
    private static final int LAUNCHES_A_RUN = 3;

    /** The window's times vary by about this factor from run to run. */
    private static final double SAME_WITHIN_NOISE = 1.25;

    void responses() throws IOException, InterruptedException {
        List<ToDoubleFunction<String>> shapes = new ArrayList<>();
        for (Workload workload : Workload.SHAPES) {
            Path file = LogFile.usual(workload, LogFile.Format.CSV).in(logs);
            shapes.add(figures(WindowProbe.class, file));
        }
        millis("First, partial picture", shapes, "partial", 1_000);
        millis("Zoom, p95", shapes, "zoom", 50);
        millis("Change of metric, p95", shapes, "metric", 50);
        millis("Selection, p95", shapes, "selection", 100);
        perSecond("Hover", shapes, "hover", "");
        perSecond("Pan", shapes, "pan", ", " + Math.round(worst(shapes, "panPictures", -1)) + " of them re-bucketed");
    }

    void live() throws IOException, InterruptedException {
        List<ToDoubleFunction<String>> large = live(10_000_000);
        millis("From a filter to its picture, the slowest of four", large, "filter", 1_000);
        millis("From an append to the picture, with 10 million open, p95", large, "follow", 1_000);
        double small = worst(live(1_000_000), "follow", 1);
        double growth = worst(large, "follow", 1) / small;
        Results.row(
                "The same, against a million",
                Figures.oneDecimal(growth) + " times",
                Figures.duration(Math.rint(small)),
                "no longer",
                growth <= SAME_WITHIN_NOISE);
        millis(
                "The same with 10 million in eight tables",
                List.of(live(LogFile.usual(Workload.DISTINCT, LogFile.Format.CSV_WITH_TABLES), Metric.OPERATIONS)),
                "follow",
                1_000);
        millis(
                "The same showing distinct rows",
                List.of(live(LogFile.usual(Workload.DISTINCT, LogFile.Format.CSV_WITH_CLIENTS), Metric.DISTINCT_ROWS)),
                "follow",
                1_000);
    }

    private List<ToDoubleFunction<String>> live(long accesses) throws IOException, InterruptedException {
        List<ToDoubleFunction<String>> shapes = new ArrayList<>();
        for (Workload workload : Workload.SHAPES) {
            shapes.add(live(new LogFile(workload, accesses, LogFile.Format.CSV_WITH_CLIENTS), Metric.OPERATIONS));
        }
        return shapes;
    }

    private ToDoubleFunction<String> live(LogFile log, Metric metric) throws IOException, InterruptedException {
        return figures(
                LiveProbe.class,
                log.in(logs),
                "-Dworkload=" + log.workload(),
                "-Daccesses=" + log.accesses(),
                "-Dformat=" + log.format(),
                "-Dmetric=" + metric.name());
    }

    /** Each figure by its name, as the median of the runs. */
    private ToDoubleFunction<String> figures(Class<?> probe, Path file, String... javaFlags)
            throws IOException, InterruptedException {
        List<Properties> all = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            Properties figures = new Properties();
            figures.load(new StringReader(
                    Timing.of(Programs.probe(probe, settings(), file.toString(), List.of(file), javaFlags))
                            .output()));
            all.add(figures);
        }
        return name -> Timing.quantile(all.stream().mapToDouble(run -> Double.parseDouble(run.getProperty(name))), 0.5);
    }

    void launch() throws IOException, InterruptedException {
        Timing.Subject keyheat = Programs.probe(LaunchProbe.class, settings(), "keyheat", List.of());
        Timing.Subject bare = Programs.probe(LaunchProbe.class, settings(), "bare", List.of());
        Path archive = settings().resolve("classes.jsa");
        Files.deleteIfExists(archive);
        // This first launch also unpacks JavaFX's native libraries.
        Timing.of(Programs.probe(
                LaunchProbe.class, settings(), "keyheat", List.of(), "-XX:ArchiveClassesAtExit=" + archive));
        Timing.Subject archived = Programs.probe(
                LaunchProbe.class, settings(), "keyheat", List.of(), "-XX:SharedArchiveFile=" + archive.toRealPath());
        List<Timing> all = Timing.alternating(LAUNCHES_A_RUN * runs, keyheat, bare, archived);
        Results.timeRatio("Launch of the jar to the welcome view", all.get(0), "a bare window", all.get(1), 1.5);
        Results.timeRatio("The same with the .deb's class archive", all.get(2), "a bare window", all.get(1), 1.5);
        LaunchClassList.write(settings(), Path.of("target/launch-classes.txt"));
    }

    private Path settings() throws IOException {
        return Files.createDirectories(logs.resolve("settings")).toAbsolutePath();
    }

    private static void millis(String measure, List<ToDoubleFunction<String>> shapes, String name, double target) {
        double millis = worst(shapes, name, 1);
        Results.row(
                measure,
                Figures.duration(Math.rint(millis)),
                "",
                "within " + Figures.duration(target),
                millis <= target);
    }

    private static void perSecond(String measure, List<ToDoubleFunction<String>> shapes, String name, String remark) {
        long frames = Math.round(worst(shapes, name, -1));
        Results.row(measure, frames + " frames a second" + remark, "", "60", frames >= 60);
    }

    /** The worse of the shapes' figures: the higher for a sign of 1, and the lower for -1. */
    private static double worst(List<ToDoubleFunction<String>> shapes, String name, int sign) {
        return sign
                * shapes.stream()
                        .mapToDouble(shape -> sign * shape.applyAsDouble(name))
                        .max()
                        .orElseThrow();
    }
}

package dev.keyheat.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.KeyEscapes;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Progress;
import dev.keyheat.access.Scan;
import dev.keyheat.lessons.Design;
import dev.keyheat.lessons.Difference;
import dev.keyheat.lessons.Exhibit;
import dev.keyheat.lessons.Lesson;
import dev.keyheat.lessons.Pack;
import dev.keyheat.lessons.Question;
import dev.keyheat.lessons.Step;
import dev.keyheat.lessons.Wording;
import dev.keyheat.lessons.Workload;
import dev.keyheat.simulate.Scenario;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Spells out what was read from a stored file. It uses only released classes, so it also runs on a release's jar. */
final class Contents {
    /** Enough of a scenario to hold each kind of its traffic, and quick to simulate. */
    private static final long SIMULATED_MILLIS = 4_000;

    private final List<String> lines = new ArrayList<>();
    private final List<String> workloads = new ArrayList<>();

    private Contents() {}

    /** What the source says of its log, and then each access, in the order of their text. */
    static List<String> ofLog(AccessSource source) {
        List<String> lines = Collections.synchronizedList(new ArrayList<>());
        LogInfo info = source.feed(() -> access -> lines.add(spell(access)), Progress.NONE);
        Collections.sort(lines);
        lines.add(
                0,
                info.clock() + " " + info.placement() + ", 1 in " + info.sampleEvery() + ", "
                        + info.skipped().count() + " skipped");
        return lines;
    }

    /** The whole scenario, and a checksum of the log that it makes. */
    static List<String> of(Scenario scenario) {
        List<String> log = ofLog(scenario.withDuration(SIMULATED_MILLIS));
        CRC32 checksum = new CRC32();
        log.forEach(line -> checksum.update(line.getBytes(UTF_8)));
        return List.of(scenario.toJson().toString(), (log.size() - 1) + " accesses, CRC " + checksum.getValue());
    }

    static List<String> of(Pack pack) {
        Contents contents = new Contents();
        contents.add("pack", pack.id(), pack.title(), pack.notice());
        pack.lessons().forEach(contents::lesson);
        pack.questions().forEach(contents::question);
        return contents.lines;
    }

    private static String spell(Access access) {
        Scan scan = access.scan();
        FurtherColumns columns = access.columns();
        Stream<String> roles = Stream.of(
                Instant.ofEpochMilli(access.time()) + " " + access.operation().label() + " "
                        + KeyEscapes.encode(access.keyBuffer(), access.keyOffset(), access.keyLength()),
                access.count() == 1 ? "" : access.count() + " times",
                access.bytes() == Access.UNKNOWN ? "" : access.bytes() + " B",
                access.latencyMicros() == Access.UNKNOWN ? "" : access.latencyMicros() + " us",
                access.table().isEmpty() ? "" : "table " + access.table(),
                scan == null || scan.endKey() == null ? "" : "to " + scan.endKey(),
                scan == null || scan.limit() == Access.UNKNOWN ? "" : "limit " + scan.limit(),
                scan == null || scan.rowsReturned() == Access.UNKNOWN ? "" : "returned " + scan.rowsReturned(),
                scan == null || scan.filter().isEmpty() ? "" : "filter " + scan.filter());
        Stream<String> further = IntStream.range(0, columns.size())
                .filter(column -> columns.length(column) > 0)
                .mapToObj(column -> columns.name(column) + "="
                        + KeyEscapes.encode(columns.buffer(column), columns.offset(column), columns.length(column)))
                .sorted();
        return Stream.concat(roles, further).filter(part -> !part.isEmpty()).collect(Collectors.joining(" | "));
    }

    private void lesson(Lesson lesson) {
        add(
                "lesson",
                lesson.id(),
                lesson.title(),
                lesson.summary(),
                lesson.steps().indexOf(lesson.cover()),
                text(lesson.rule()));
        for (Step step : lesson.steps()) {
            add("step", step.title(), text(step.text()), text(step.explanation()), step.keysToTry());
            step.prediction()
                    .ifPresent(prediction -> add(
                            "prediction",
                            prediction.options().stream().map(Contents::text).toList(),
                            prediction.answer(),
                            prediction.aboutPicture()));
            exhibit(step.exhibit());
        }
        lesson.differences().forEach(this::difference);
    }

    private void question(Question question) {
        add("question", question.id(), question.topic());
        if (question instanceof Question.Choice choice) {
            add("choice", text(choice.text()), choice.aboutPicture());
            for (Question.Option option : choice.options()) {
                add(
                        "option",
                        text(option.text()),
                        option.right(),
                        text(option.reason()),
                        option.design().map(Design::key));
            }
            choice.exhibit().ifPresent(this::exhibit);
            choice.difference().ifPresent(this::difference);
        } else if (question instanceof Question.NameThePattern pattern) {
            add(
                    "pattern",
                    pattern.shape().name(),
                    text(pattern.shape().look()),
                    text(pattern.shape().meaning()),
                    pattern.others().stream().map(Question.Shape::name).toList());
            exhibit(pattern.exhibit());
        } else if (question instanceof Question.Challenge challenge) {
            add("challenge", text(challenge.text()), text(challenge.explanation()));
            exhibit(challenge.exhibit());
        }
    }

    private void difference(Difference difference) {
        add("difference", text(difference.exam()), text(difference.truth()), difference.documented());
    }

    private void exhibit(Exhibit exhibit) {
        add("exhibit", exhibit.kind(), exhibit.reads(), exhibit.drawsReads(), exhibit.focus(), exhibit.qualifier());
        for (Design design : exhibit.designs()) {
            add(
                    "design",
                    design.label(),
                    "workload " + numberOf(design.workload()),
                    design.key(),
                    design.nodes(),
                    design.at());
            design.claims()
                    .forEach(claim -> add(
                            "claim", claim.figure().measure(), claim.figure().read(), claim.relation(), claim.bound()));
            design.taught()
                    .forEach(claim -> add(
                            "taught",
                            claim.figure().measure(),
                            claim.figure().read(),
                            claim.relation(),
                            claim.bound()));
        }
    }

    /** A workload is spelt out where it is first used. */
    private int numberOf(Workload workload) {
        String spelling = workload.scenario().toJson() + " | " + workload.hidden() + " | "
                + new TreeMap<>(workload.reads())
                        .values().stream()
                                .map(read -> List.of(read.name(), read.title(), read.match(), read.last()))
                                .toList();
        if (!workloads.contains(spelling)) {
            workloads.add(spelling);
            add("workload " + workloads.size(), spelling);
        }
        return workloads.indexOf(spelling) + 1;
    }

    /** A quoted figure shows as an ellipsis, since nothing is simulated. */
    private static String text(Wording wording) {
        return wording.spans(List.of()).stream()
                .map(span -> span.style() == Wording.Style.KEY ? "`" + span.text() + "`" : span.text())
                .collect(Collectors.joining());
    }

    private void add(Object... parts) {
        lines.add(Stream.of(parts)
                .map(Objects::toString)
                .collect(Collectors.joining(" | "))
                .replace("\n", "\\n"));
    }
}

package dev.keyheat.export;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Anatomy;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Impact;
import dev.keyheat.advice.ReadCost;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.FindingRowTypes;
import dev.keyheat.cluster.Peak;
import dev.keyheat.cluster.Period;
import dev.keyheat.export.internal.text.JsonParts;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.index.Summary;
import dev.keyheat.index.internal.LoggedTablets;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.declared.SchemaText;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An analysis as JSON. Scripts rely on these field names: add freely, rename none. */
public final class AnalysisJson {
    private final Analysis analysis;
    private final AccessIndex index;
    private final TableSchema table;
    private final JsonGenerator json;

    private AnalysisJson(Analysis analysis, JsonGenerator json) {
        this.analysis = analysis;
        this.json = json;
        index = analysis.index();
        table = Schemas.of(index);
    }

    public static void write(Analysis analysis, OutputStream out) throws IOException {
        JsonOutput.stream(out, json -> new AnalysisJson(analysis, json).write());
    }

    private void write() throws IOException {
        Advice advice = analysis.advice();
        json.writeStartObject();
        summary();
        json.writeArrayFieldStart("rowTypes");
        for (RowType type : table.rowTypes()) {
            rowType(type);
        }
        json.writeEndArray();
        if (index.hotTablets().isPresent()) {
            JsonParts.hotTablets(json, LoggedTablets.of(index.frame()));
        }
        json.writeStringField("store", index.info().store().label());
        cluster(advice);
        json.writeStringField("verdict", advice.verdict().label());
        json.writeStringField("headline", advice.headline().show(KeyStyle.TEXT));
        json.writeFieldName("recommendation");
        if (advice.recommendation() == null) {
            json.writeNull();
        } else {
            fix(advice.recommendation());
        }
        json.writeArrayFieldStart("findings");
        for (Finding finding : advice.findings()) {
            finding(finding);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void summary() throws IOException {
        json.writeStringField("format", index.info().format());
        json.writeStringField("table", index.table().isEmpty() ? null : index.table());
        json.writeNumberField("accesses", index.accesses());
        json.writeNumberField("distinctKeys", index.keys());
        json.writeNumberField("skippedLines", index.info().skipped().count());
        json.writeNumberField("sampleEvery", index.info().sampleEvery());
        JsonParts.filter(json, index.info(), KeyStyle.TEXT);
        json.writeStringField("clock", analysis.clockLabel());
        times(index.whole());
        json.writeStringField("delimiter", index.delimiter().toString());
        json.writeObjectFieldStart("operations");
        for (Operation operation : Operation.values()) {
            json.writeNumberField(operation.label(), index.accesses(operation));
        }
        json.writeEndObject();
        json.writeArrayFieldStart("topKeys");
        for (Summary.KeyLoad key : analysis.topKeys()) {
            json.writeStartObject();
            json.writeStringField("key", index.key(key.rank()).toString());
            json.writeNumberField("accesses", key.accesses());
            json.writeEndObject();
        }
        json.writeEndArray();
        strings(
                "warnings",
                Stream.concat(Schemas.of(index).warnings().stream(), index.info().warnings().stream())
                        .toList());
    }

    private void rowType(RowType type) throws IOException {
        json.writeStartObject();
        json.writeStringField("prefix", type.name().toString());
        strings("prefixes", type.scope().keys().stream().map(RowKey::toString).toList());
        json.writeStringField("schema", SchemaText.of(type));
        json.writeNumberField("accesses", type.accesses());
        json.writeNumberField("distinctKeys", type.keys().size());
        json.writeArrayFieldStart("fields");
        for (KeyField field : type.schema().fields()) {
            json.writeStartObject();
            json.writeStringField("name", type.schema().pattern().indexOf(field.name()) < 0 ? null : field.name());
            json.writeStringField("kind", field.kind().label());
            json.writeStringField("encoding", field.encoding().describe());
            json.writeStringField("example", field.example().toString());
            json.writeStringField("decoded", field.show(field.example(), KeyStyle.TEXT, ZoneOffset.UTC));
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void cluster(Advice advice) throws IOException {
        json.writeObjectFieldStart("cluster");
        json.writeNumberField("nodes", advice.replay().nodes());
        measure("effectiveNodes", advice.replay().effectiveNodes());
        json.writeNumberField("periods", advice.replay().periods().size());
        json.writeNumberField(
                "slowPeriods",
                advice.replay().periods().stream().filter(Period::isSlow).count());
        Optional<Peak> peak = advice.peak(analysis.capacity());
        json.writeStringField("capacity", analysis.capacity().name());
        figure("peakRate", peak.orElse(null), Peak::rate);
        figure("headroom", peak.filter(Peak::hasHeadroomFigure).orElse(null), Peak::headroom);
        json.writeEndObject();
    }

    private void finding(Finding finding) throws IOException {
        Region extent = finding.extent();
        json.writeStartObject();
        json.writeStringField("kind", finding.kind().label());
        json.writeStringField("severity", finding.severity().label());
        json.writeStringField("summary", finding.summary().show(KeyStyle.TEXT));
        json.writeStringField(
                "rowType",
                FindingRowTypes.of(finding, table)
                        .map(type -> type.name().toString())
                        .orElse(null));
        json.writeStringField("startKey", index.key(extent.keys().from()).toString());
        json.writeStringField("endKey", index.key(extent.keys().to() - 1).toString());
        times(extent);
        if (finding.impact() != null) {
            impact(finding.impact());
        }
        anatomy(finding.anatomy());
        json.writeArrayFieldStart("fixes");
        for (Fix fix : finding.fixes()) {
            fix(fix);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void impact(Impact impact) throws IOException {
        json.writeNumberField("share", JsonParts.share(impact.share()));
        json.writeBooleanField("ongoing", impact.ongoing());
        change("latencyMs", impact.latency());
        change("failures", impact.failures());
        JsonParts.standsOut(json, impact.standsOut(), KeyStyle.TEXT);
    }

    private void change(String name, Impact.@Nullable Change change) throws IOException {
        json.writeFieldName(name);
        if (change == null) {
            json.writeNull();
            return;
        }
        json.writeStartObject();
        json.writeNumberField("inside", JsonParts.share(change.inside()));
        json.writeNumberField("usual", JsonParts.share(change.usual()));
        json.writeStringField("against", change.overTime() ? "other-times" : "other-keys");
        json.writeEndObject();
    }

    private void fix(Fix fix) throws IOException {
        json.writeStartObject();
        json.writeStringField("summary", fix.title() + ". " + fix.reason().show(KeyStyle.TEXT));
        trial(fix.trial());
        json.writeEndObject();
    }

    private void anatomy(@Nullable Anatomy anatomy) throws IOException {
        json.writeArrayFieldStart("anatomy");
        if (anatomy != null) {
            for (Anatomy.Part part : anatomy.parts()) {
                json.writeStartObject();
                json.writeStringField("text", part.text().toString());
                json.writeStringField("label", part.isDelimiter() ? "delimiter" : part.label());
                json.writeBooleanField("guilty", part.guilty());
                json.writeEndObject();
            }
        }
        json.writeEndArray();
    }

    private void trial(@Nullable Trial trial) throws IOException {
        json.writeStringField(
                "template", trial == null ? null : trial.template().toString());
        measure("effectiveNodes", trial == null ? OptionalDouble.empty() : trial.effectiveNodes());
        measure(
                "gain",
                trial == null
                        ? OptionalDouble.empty()
                        : trial.gain(analysis.advice().replay()));
        count("mergedKeys", trial == null ? null : trial.mergedKeys());
        count("splitKeys", trial == null ? null : trial.splitKeys());
        json.writeArrayFieldStart("readCost");
        if (trial == null) {
            json.writeEndArray();
            return;
        }
        for (ReadCost cost : trial.readCost()) {
            json.writeStartObject();
            json.writeStringField("query", cost.query().label());
            figure("requests", cost.after(), ReadCost.Cost::requests);
            figure("rowsCrossed", cost.after(), ReadCost.Cost::rowsCrossed);
            figure("requestsBefore", cost.before(), ReadCost.Cost::requests);
            figure("rowsCrossedBefore", cost.before(), ReadCost.Cost::rowsCrossed);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeObjectFieldStart("writeCost");
        figure("keyBytes", trial.writeCost(), cost -> cost.keyBytesAfter());
        figure("keyBytesBefore", trial.writeCost(), cost -> cost.keyBytesBefore());
        json.writeStringField("ingest", trial.writeCost().ingest());
        json.writeEndObject();
        json.writeArrayFieldStart("examples");
        for (Trial.Example example : trial.examples()) {
            json.writeStartObject();
            json.writeStringField("before", example.before().toString());
            json.writeStringField("after", example.after().toString());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    /** Both are the times of accesses, so the end is inclusive. */
    private void times(Region region) throws IOException {
        json.writeStringField(
                "start", Instant.ofEpochMilli(region.time().start()).toString());
        json.writeStringField(
                "end", Instant.ofEpochMilli(region.time().end() - 1).toString());
    }

    private void measure(String name, OptionalDouble value) throws IOException {
        json.writeFieldName(name);
        if (value.isPresent()) {
            json.writeNumber(rounded(value.getAsDouble()));
        } else {
            json.writeNull();
        }
    }

    private void count(String name, @Nullable Long count) throws IOException {
        json.writeFieldName(name);
        if (count == null) {
            json.writeNull();
        } else {
            json.writeNumber(count);
        }
    }

    /** To two decimals, or none if it is whole; null if its source is. */
    private <T> void figure(String name, @Nullable T source, ToDoubleFunction<T> figure) throws IOException {
        double value = source == null ? 0 : rounded(figure.applyAsDouble(source));
        if (value == Math.rint(value)) {
            count(name, source == null ? null : (long) value);
        } else {
            json.writeNumberField(name, value);
        }
    }

    private void strings(String name, Iterable<String> texts) throws IOException {
        json.writeArrayFieldStart(name);
        for (String text : texts) {
            json.writeString(text);
        }
        json.writeEndArray();
    }

    private static double rounded(double number) {
        return Math.round(number * 100) / 100.0;
    }
}

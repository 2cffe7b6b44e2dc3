package dev.keyheat.export.internal.change;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.contrast.internal.change.Change;
import dev.keyheat.contrast.internal.change.Stretch;
import dev.keyheat.export.JsonOutput;
import dev.keyheat.export.internal.text.JsonParts;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;

/** Changes as JSON. Scripts rely on these field names: add freely, rename none. */
public final class ChangeJson {
    /** A rate may be of a few accesses in a month, so figures keep digits and not decimals. */
    private static final MathContext DIGITS = new MathContext(5);

    private ChangeJson() {}

    public static void write(ChangeWords words, OutputStream out) throws IOException {
        JsonOutput.stream(out, json -> {
            json.writeStartObject();
            side(json, "before", words.changes().before(), words);
            side(json, "after", words.changes().after(), words);
            json.writeArrayFieldStart("changes");
            for (Change change : words.changes().list()) {
                change(json, change, words);
            }
            json.writeEndArray();
            json.writeEndObject();
        });
    }

    private static void side(JsonGenerator json, String name, Stretch side, ChangeWords words) throws IOException {
        json.writeObjectFieldStart(name);
        json.writeStringField("log", side.index().info().name());
        json.writeStringField("start", Instant.ofEpochMilli(side.time().start()).toString());
        json.writeStringField("end", Instant.ofEpochMilli(side.time().end()).toString());
        json.writeNumberField("accesses", side.index().accesses());
        figure(json, "rate", side.rate());
        json.writeNumberField("sampleEvery", side.index().info().sampleEvery());
        JsonParts.filter(json, side.index().info(), words.style());
        json.writeEndObject();
    }

    private static void change(JsonGenerator json, Change change, ChangeWords words) throws IOException {
        KeyStyle style = words.style();
        boolean ofFailures = change.measure() == Change.Measure.FAILURES;
        json.writeStartObject();
        json.writeStringField("summary", words.summary(change));
        json.writeStringField(
                "rowType",
                change.rowType() == null ? null : style.show(change.rowType().name()));
        json.writeStringField("startKey", style.show(change.keys().first()));
        json.writeStringField("endKey", style.show(change.keys().last()));
        json.writeStringField("metric", ChangeMaps.metricOf(change.measure()).id());
        figure(json, "before", ofFailures ? change.before() * change.beforeRate() : change.before());
        figure(json, "after", ofFailures ? change.after() * change.afterRate() : change.after());
        if (ofFailures) {
            figure(json, "shareBefore", change.before());
            figure(json, "shareAfter", change.after());
        }
        JsonParts.standsOut(json, change.standsOut(), style);
        json.writeEndObject();
    }

    private static void figure(JsonGenerator json, String name, double value) throws IOException {
        json.writeNumberField(name, new BigDecimal(value, DIGITS).doubleValue());
    }
}

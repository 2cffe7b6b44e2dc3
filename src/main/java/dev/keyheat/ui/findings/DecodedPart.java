package dev.keyheat.ui.findings;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.advice.Anatomy;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.schema.internal.model.TableSchema;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A stretch of a finding's example key as the pane shows it.
 *
 * @param stored its bytes and their encoding, if the text is a decoding of them; otherwise empty
 */
record DecodedPart(Anatomy.Part part, String text, String stored) {

    /** A part that is one whole field is decoded. */
    static List<DecodedPart> of(Anatomy anatomy, TableSchema table, KeyStyle style, ZoneId zone) {
        RowKey key = Span.bytes(anatomy.parts().stream()
                .map(part -> Span.characters(part.text()))
                .collect(Collectors.joining()));
        KeySchema schema = table.typeOf(key).schema();
        List<Span> spans = schema.spans(key);
        List<DecodedPart> parts = new ArrayList<>();
        int start = 0;
        for (Anatomy.Part part : anatomy.parts()) {
            int at = spans.indexOf(new Span(start, start + part.text().length()));
            String bytes =
                    style == KeyStyle.REDACTED ? anatomy.show(part, style) : FixCard.shortened(style.show(part.text()));
            if (at >= 0
                    && style == KeyStyle.TEXT
                    && schema.fields().get(at).encoding().decodes()) {
                KeyField field = schema.fields().get(at);
                parts.add(new DecodedPart(
                        part,
                        field.show(part.text(), style, zone),
                        "Stored as " + bytes + ": " + field.encoding().describe()));
            } else {
                parts.add(new DecodedPart(part, bytes, ""));
            }
            start += part.text().length();
        }
        return parts;
    }
}

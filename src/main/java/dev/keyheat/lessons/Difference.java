package dev.keyheat.lessons;

import dev.keyheat.access.JsonField;

/**
 * A point on which exam guides and the truth part ways.
 *
 * @param documented whether the truth is in Google's documentation, rather than reasoned from it
 */
public record Difference(Wording exam, Wording truth, boolean documented) {
    public static final String EXAM_LABEL = "Exam guides say";

    static Difference read(JsonField json) {
        json.only("exam", "docs", "reasoning");
        boolean documented = json.get("docs").isPresent();
        if (documented == json.get("reasoning").isPresent()) {
            throw json.mistake("needs either docs (what Google documents) or reasoning (your own), and not both.");
        }
        return new Difference(
                Wording.read(json.get("exam")), Wording.read(json.get(documented ? "docs" : "reasoning")), documented);
    }

    public String truthLabel() {
        return documented ? "Google's documentation says" : "In practice (our reasoning, not Google's words)";
    }
}

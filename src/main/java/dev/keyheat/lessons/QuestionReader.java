package dev.keyheat.lessons;

import dev.keyheat.access.JsonField;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads a topic's questions, patterns and challenges. */
final class QuestionReader {
    private final ExhibitReader exhibits;
    private final Set<String> ids = new HashSet<>();

    QuestionReader(ExhibitReader exhibits) {
        this.exhibits = exhibits;
    }

    static List<JsonField> options(JsonField json) {
        List<JsonField> options = json.get("options").items();
        json.get("options")
                .require(
                        options.size() >= 2 && options.size() <= Exhibit.MOST_DESIGNS,
                        "a list of 2 to " + Exhibit.MOST_DESIGNS + " options");
        return options;
    }

    List<Question> topic(JsonField json) {
        json.only("version", "title", "questions", "patterns", "challenges");
        String topic = PackFiles.words(json.get("title"));
        List<Question> questions = new ArrayList<>();
        PackFiles.items(json, "questions").forEach(question -> questions.add(choice(question, topic)));
        List<JsonField> patterns = PackFiles.items(json, "patterns");
        json.get("patterns")
                .require(patterns.size() != 1, "a list of two or more, since each is a wrong option for the others");
        patterns.forEach(pattern -> questions.add(pattern(pattern, patterns, topic)));
        PackFiles.items(json, "challenges").forEach(challenge -> questions.add(challenge(challenge, topic)));
        if (questions.isEmpty()) {
            throw json.mistake("has no questions, patterns or challenges.");
        }
        return questions;
    }

    private Question choice(JsonField json, String topic) {
        ExhibitReader.only(json, "id", "text", "options", "designs", "difference");
        List<JsonField> listed = options(json);
        List<JsonField> own = listed.stream()
                .map(option -> option.get("design"))
                .filter(JsonField::isPresent)
                .toList();
        List<JsonField> shared = PackFiles.items(json, "designs");
        json.get("designs").require(shared.isEmpty() || own.isEmpty(), "left out when the options have designs");
        json.get("designs")
                .require(
                        shared.size() <= Exhibit.MOST_DESIGNS,
                        "a list of at most " + Exhibit.MOST_DESIGNS + " designs");
        Optional<Exhibit> exhibit = Optional.of(own.isEmpty() ? shared : own)
                .filter(designs -> !designs.isEmpty())
                .map(designs -> exhibits.read(json, designs));

        List<Question.Option> options = new ArrayList<>();
        for (JsonField option : listed) {
            option.only("text", "right", "reason", "design");
            int position = own.indexOf(option.get("design"));
            options.add(new Question.Option(
                    Wording.read(option.get("text")),
                    option.optional("right", JsonField::flag).orElse(false),
                    Wording.read(option.get("reason"), exhibit, own.isEmpty() ? 0 : position),
                    exhibit.filter(shown -> position >= 0)
                            .map(shown -> shown.designs().get(position))));
        }
        json.get("options")
                .require(
                        options.stream().filter(Question.Option::right).count() == 1,
                        "a list in which exactly one option has \"right\": true");
        Optional<Difference> difference = json.optional("difference", Difference::read);
        boolean disputed = exhibit.stream()
                .flatMap(shown -> shown.designs().stream())
                .anyMatch(design -> !design.taught().isEmpty());
        json.get("difference")
                .require(
                        difference.isPresent() || !disputed,
                        "given, to explain why what is taught is not what happens");
        return new Question.Choice(
                id(json), topic, Wording.read(json.get("text")), List.copyOf(options), exhibit, false, difference);
    }

    private Question pattern(JsonField json, List<JsonField> patterns, String topic) {
        json.only("id", "name", "look", "meaning", "workload", "designs");
        List<Question.Shape> others = patterns.stream()
                .filter(other -> !other.equals(json))
                .map(QuestionReader::shape)
                .toList();
        return new Question.NameThePattern(
                id(json),
                topic,
                shape(json),
                others,
                exhibits.read(json, json.get("designs").items()));
    }

    private static Question.Shape shape(JsonField json) {
        return new Question.Shape(
                PackFiles.words(json.get("name")), Wording.read(json.get("look")), Wording.read(json.get("meaning")));
    }

    private Question challenge(JsonField json, String topic) {
        json.only("id", "text", "workload", "reads", "answer", "explain");
        json.get("answer")
                .get("claims")
                .require(json.get("answer").get("claims").isPresent(), "the goals, such as \"nodes >= 8\"");
        Exhibit exhibit = exhibits.read(json, List.of(json.get("answer")));
        return new Question.Challenge(
                id(json),
                topic,
                Wording.read(json.get("text")),
                exhibit.with(List.of(exhibit.designs().get(0).labelled("A model answer"))),
                Wording.read(json.get("explain"), Optional.of(exhibit), 0));
    }

    private String id(JsonField json) {
        String id = PackFiles.words(json.get("id"));
        json.get("id").require(ids.add(id), "different from every other question's");
        return id;
    }
}

package dev.keyheat.lessons;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How far a student is with one pack. This is stored, so the names of its parts are part of a file format.
 *
 * @param answers the latest answer to each question, by the question's id
 * @param finished the ids of the lessons that were followed to their rule
 */
public record Scores(Map<String, Answer> answers, List<String> finished) {
    public static final Scores NONE = new Scores(Map.of(), List.of());

    /** A later answer has a higher turn. */
    public record Answer(boolean right, long turn) {}

    /** Of some questions: how many were last answered rightly, how many wrongly, and how many there are. */
    public record Tally(int right, int missed, int all) {}

    public Scores {
        answers = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(answers)));
        finished = List.copyOf(finished);
    }

    public Scores with(Question question, boolean right) {
        Map<String, Answer> more = new HashMap<>(answers);
        more.put(
                question.id(),
                new Answer(
                        right,
                        answers.values().stream().mapToLong(Answer::turn).max().orElse(0) + 1));
        return new Scores(more, finished);
    }

    public Scores with(Lesson lesson) {
        return new Scores(
                answers,
                Stream.concat(finished.stream(), Stream.of(lesson.id()))
                        .distinct()
                        .toList());
    }

    public boolean hasFinished(Lesson lesson) {
        return finished.contains(lesson.id());
    }

    public boolean missed(Question question) {
        return answer(question).filter(answer -> !answer.right()).isPresent();
    }

    public Tally tally(List<Question> questions) {
        long answered = questions.stream()
                .filter(question -> answers.containsKey(question.id()))
                .count();
        long missed = questions.stream().filter(this::missed).count();
        return new Tally((int) (answered - missed), (int) missed, questions.size());
    }

    /** Some questions for a round, in no order: missed ones if there are any, then new ones, then the longest unseen. */
    public List<Question> draw(List<Question> questions, int most, Random random) {
        List<Question> pool = new ArrayList<>(questions);
        Collections.shuffle(pool, random);
        pool.sort(Comparator.comparing((Question question) -> !missed(question))
                .thenComparingLong(
                        question -> answer(question).map(Answer::turn).orElse(0L)));
        List<Question> drawn = new ArrayList<>(pool.subList(0, Math.min(most, pool.size())));
        Collections.shuffle(drawn, random);
        return drawn;
    }

    private Optional<Answer> answer(Question question) {
        return Optional.ofNullable(answers.get(question.id()));
    }
}

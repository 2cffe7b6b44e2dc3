package dev.keyheat.ingest;

import dev.keyheat.access.KeyheatException;
import java.util.List;

/** The log can be read in more than one way, and one option settles which. The window asks; the command line stops. */
public final class AmbiguousLogException extends KeyheatException {
    private final String question;
    private final ReadOption option;
    private final List<String> choices;

    public AmbiguousLogException(String file, String question, ReadOption option, List<String> choices) {
        super(file + ": " + question + " Say which with " + option.flag() + ": " + String.join(", ", choices) + ".");
        this.question = question;
        this.option = option;
        this.choices = List.copyOf(choices);
    }

    /** What is unclear, as sentences that name neither the file nor the option. */
    public String question() {
        return question;
    }

    public ReadOption option() {
        return option;
    }

    /** The values of the option that would make sense. */
    public List<String> choices() {
        return choices;
    }
}

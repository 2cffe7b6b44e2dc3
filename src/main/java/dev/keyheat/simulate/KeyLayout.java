package dev.keyheat.simulate;

import dev.keyheat.template.Filter;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How much of a scenario's key a client can work out when it knows the entity and no more.
 *
 * @param prefix the leading parts that never change for an entity; a salt that it cannot work out is a random one here
 * @param complete whether those are the whole key
 * @param timedPrefix the prefix and the time, if a time that sorts comes next
 */
record KeyLayout(KeyTemplate prefix, boolean complete, Optional<KeyTemplate> timedPrefix) {
    static KeyLayout of(Scenario scenario) {
        List<Part> known = new ArrayList<>();
        for (Part part : scenario.key().parts()) {
            boolean fixed = FieldReader.pace(KeyTemplate.of(List.of(part)), scenario.fields()) == Field.Pace.FIXED;
            boolean fansOut = part.saltBuckets() > 0 && (!fixed || part instanceof Part.RandomSalt);
            if (fansOut && known.stream().noneMatch(Part.RandomSalt.class::isInstance)) {
                known.add(new Part.RandomSalt(part.saltBuckets()));
            } else if (fixed && !fansOut) {
                known.add(part);
            } else {
                KeyTemplate prefix = KeyTemplate.of(known);
                known.add(part);
                return new KeyLayout(
                        prefix,
                        false,
                        Optional.of(KeyTemplate.of(known)).filter(timed -> isTime(part, scenario.fields())));
            }
        }
        return new KeyLayout(KeyTemplate.of(known), true, Optional.empty());
    }

    /** Whether a part is nothing but the time, by itself or through a field. */
    static boolean isTime(Part part, List<Field> fields) {
        if (!(part instanceof Part.Field field)
                || field.sources().size() > 1
                || !field.filters().stream().allMatch(Filter.OfTime.class::isInstance)) {
            return false;
        }
        Source source = field.sources().get(0);
        return source instanceof Source.Time
                || fields.stream()
                        .filter(named -> source.equals(new Source.Column(named.name())))
                        .anyMatch(named -> named.values() instanceof Values.Joined joined
                                && joined.template().parts().size() == 1
                                && isTime(joined.template().parts().get(0), fields));
    }
}

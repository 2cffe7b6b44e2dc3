package dev.keyheat.template;

import static java.util.stream.Collectors.joining;

import dev.keyheat.access.RowKey;
import java.util.List;
import java.util.stream.Stream;

/** One piece of a key template. Its {@code toString} is its spelling in a template. */
public sealed interface Part {
    /** Bytes that every key has. */
    record Text(RowKey bytes) implements Part {
        @Override
        public String toString() {
            return bytes.toString().replace("{", "{{").replace("}", "}}");
        }
    }

    /** Values of the access, joined by the delimiter and then passed through each filter in turn. */
    record Field(List<Source> sources, List<Filter> filters) implements Part {
        public Field {
            sources = List.copyOf(sources);
            filters = List.copyOf(filters);
        }

        public static Field of(Source source, Filter... filters) {
            return new Field(List.of(source), List.of(filters));
        }

        /** This field with one more filter at the end. */
        public Field then(Filter filter) {
            return new Field(
                    sources, Stream.concat(filters.stream(), Stream.of(filter)).toList());
        }

        @Override
        public String toString() {
            return sources.stream().map(Source::toString).collect(joining(",", "{", ""))
                    + filters.stream().map(filter -> "|" + filter).collect(joining())
                    + "}";
        }
    }

    /** A salt drawn anew for each write, so that no reader can work it out. */
    record RandomSalt(int buckets) implements Part {
        @Override
        public String toString() {
            return "{random:" + buckets + "}";
        }
    }

    /** How many values this part takes if it is a salt, random or hashed, in digits or in bytes; otherwise 0. */
    default int saltBuckets() {
        if (this instanceof Field field && !field.filters().isEmpty()) {
            int last = field.filters().size() - 1;
            int at = last > 0 && field.filters().get(last) instanceof Filter.ToBytes ? last - 1 : last;
            return field.filters().get(at) instanceof Filter.Salt salt ? salt.buckets() : 0;
        }
        return this instanceof RandomSalt random ? random.buckets() : 0;
    }
}

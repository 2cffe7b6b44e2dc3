package dev.keyheat.simulate;

import dev.keyheat.template.KeyTemplate;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;

/** The ways to make up the values of a field or a column. */
sealed interface Values {
    /** Text put together from the entity's earlier fields and the time of its write. */
    record Joined(KeyTemplate template) implements Values {}

    /** A value that follows from two numbers, so that nothing is stored for an entity. */
    sealed interface Drawn extends Values {
        /**
         * One value.
         *
         * @param ordinal the place of its entity, or of its group of entities, from 0
         * @param chance a random-looking number for this value
         */
        String value(long ordinal, long chance);
    }

    record Counter(String prefix, long from, int digits) implements Drawn {
        @Override
        public String value(long ordinal, long chance) {
            String number = Long.toString(from + ordinal);
            return prefix + "0".repeat(Math.max(0, digits - number.length())) + number;
        }
    }

    /** The weights add up to 1. With none, the values are taken in turn. */
    record Choice(List<String> values, List<Double> weights) implements Drawn {
        @Override
        public String value(long ordinal, long chance) {
            if (weights.isEmpty()) {
                return values.get((int) (ordinal % values.size()));
            }
            int chosen = 0;
            double rest = Dice.fraction(chance) - weights.get(0);
            while (rest >= 0 && chosen < values.size() - 1) {
                rest -= weights.get(++chosen);
            }
            return values.get(chosen);
        }
    }

    record Amount(double min, double max, int decimals) implements Drawn {
        @Override
        public String value(long ordinal, long chance) {
            double scale = StrictMath.pow(10, decimals);
            long least = Math.round(min * scale);
            long steps = Math.round(max * scale) - least + 1;
            return BigDecimal.valueOf(least + (long) (Dice.fraction(chance) * steps), decimals)
                    .toPlainString();
        }
    }

    /** A latitude and a longitude within half a degree of a centre. */
    record Location(double latitude, double longitude) implements Drawn {
        @Override
        public String value(long ordinal, long chance) {
            return new Amount(latitude - 0.5, latitude + 0.5, 4).value(ordinal, chance) + ","
                    + new Amount(longitude - 0.5, longitude + 0.5, 4).value(ordinal, Dice.hash(chance, 0));
        }
    }

    record Hex(String prefix, int length) implements Drawn {
        @Override
        public String value(long ordinal, long chance) {
            StringBuilder digits = new StringBuilder();
            while (digits.length() < length) {
                digits.append(HexFormat.of().toHexDigits(Dice.hash(chance, digits.length())));
            }
            return prefix + digits.substring(0, length);
        }
    }

    /** Made-up names with one letter from each alphabet, in no order, and all different until they run out. */
    record Name(List<String> alphabets) implements Drawn {
        /** Coprime to any number of names, so that multiplying by it only reorders them. */
        private static final long SCATTER = 2_654_435_761L;

        @Override
        public String value(long ordinal, long chance) {
            StringBuilder name = new StringBuilder();
            long rest = (ordinal + 1) * SCATTER;
            long carried = 0;
            for (String alphabet : alphabets) {
                long digit = rest % alphabet.length();
                name.append(alphabet.charAt((int) Long.remainderUnsigned(digit + carried, alphabet.length())));
                carried = Dice.hash(carried, digit) >>> 1;
                rest /= alphabet.length();
            }
            return name.toString();
        }
    }
}

package dev.keyheat.heatmap;

import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.Arrays;

/** A key range cut into bands: at least one, with no gaps. None of a grid's own is empty. */
public final class Bands {
    private final int[] bounds;

    /** From the first rank of each band, and then the rank past the last band. */
    Bands(int... bounds) {
        this.bounds = bounds;
    }

    public int count() {
        return bounds.length - 1;
    }

    public KeyRange get(int band) {
        return new KeyRange(bounds[band], bounds[band + 1]);
    }

    /** The first rank of a band, or for the number of bands, the rank past the last. */
    int edge(int band) {
        return bounds[band];
    }

    public KeyRange keys() {
        return new KeyRange(bounds[0], bounds[count()]);
    }

    /** The band that holds a key, or the nearest band if none does. */
    public int bandOf(int rank) {
        int found = Arrays.binarySearch(bounds, rank);
        int band = found >= 0 ? found : -found - 2;
        while (found >= 0 && band < count() && bounds[band + 1] == rank) {
            band++;
        }
        return Math.max(0, Math.min(count() - 1, band));
    }

    /** These bands of one index, in the ranks of another, where some may hold no key. */
    Bands in(AccessIndex other, AccessIndex own) {
        if (other == own) {
            return this;
        }
        AccessIndex.Reader keys = own.reader();
        return new Bands(Arrays.stream(bounds)
                .map(rank -> rank == own.keys() ? other.keys() : other.rankOf(keys.key(rank)))
                .toArray());
    }

    /** How far down a key starts, from 0 at the top to 1 at the bottom. All bands are equally tall. */
    double position(int rank) {
        int band = bandOf(rank);
        double within = (rank - bounds[band]) / (double) (bounds[band + 1] - bounds[band]);
        return (band + Math.max(0, Math.min(1, within))) / count();
    }

    /** The key at a {@link #position}. */
    int rankAt(double position) {
        int band = Math.max(0, Math.min(count() - 1, (int) (position * count())));
        int size = bounds[band + 1] - bounds[band];
        return bounds[band] + Math.max(0, Math.min(size - 1, (int) ((position * count() - band) * size)));
    }
}

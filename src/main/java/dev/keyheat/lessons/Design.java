package dev.keyheat.lessons;

import dev.keyheat.template.KeyTemplate;
import java.util.List;

/**
 * A workload under one key, on one cluster.
 *
 * @param at how far through the workload its table is shown, from 0 to 1
 * @param claims what the text around it relies on
 * @param taught what exam guides would have one expect, where the replay shows otherwise
 */
public record Design(
        String label,
        Workload workload,
        KeyTemplate key,
        int nodes,
        double at,
        List<Claim> claims,
        List<Claim> taught) {
    /** The same traffic under a key that nothing is claimed of. */
    public Design trying(String otherLabel, KeyTemplate otherKey) {
        return new Design(otherLabel, workload, otherKey, nodes, at, List.of(), List.of());
    }

    Design labelled(String other) {
        return new Design(other, workload, key, nodes, at, claims, taught);
    }

    Design withSeed(long seed) {
        return new Design(label, workload.withSeed(seed), key, nodes, at, claims, taught);
    }
}

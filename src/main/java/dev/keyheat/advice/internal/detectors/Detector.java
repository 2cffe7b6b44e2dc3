package dev.keyheat.advice.internal.detectors;

import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import java.util.List;

/** Looks for one kind of finding. */
public interface Detector {
    /** The earlier diagnoses are those of the detectors that {@code Detectors} lists before this one. */
    List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier);
}

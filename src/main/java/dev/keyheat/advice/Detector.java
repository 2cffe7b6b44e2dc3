package dev.keyheat.advice;

import java.util.List;

/** Looks for one kind of finding. */
interface Detector {
    /** The earlier diagnoses are those of the detectors that {@link Advisor} lists before this one. */
    List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier);
}

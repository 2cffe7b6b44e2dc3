package dev.keyheat.advice;

import java.util.Locale;

/** How much a finding matters, worst first. */
public enum Severity {
    /** It holds the cluster back now. */
    HOTSPOT,
    /** It costs something, but not nodes. */
    WARNING,
    /** It explains what the picture shows, or a limit ahead. */
    NOTE;

    /** Its name in JSON. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}

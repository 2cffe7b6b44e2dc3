package dev.keyheat.cli;

/** What a command tells the script that ran it. */
final class ExitStatus {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int WRONG_USAGE = 2;
    static final int HOTSPOT = 3;

    private ExitStatus() {}
}

package dev.frametail.cli;

import dev.frametail.recording.Recording;
import picocli.CommandLine.Option;

/** The flag that lets the names of the user's other programs leave the machine. */
final class SharingFlags {
    @Option(
            names = "--share-names",
            description = "Keep the names of your other programs in a report, and for a server on another machine.")
    private boolean sharesNames;

    boolean sharesNames() {
        return sharesNames;
    }

    Recording shared(Recording recording) {
        return sharesNames ? recording : recording.withoutProgramNames();
    }
}

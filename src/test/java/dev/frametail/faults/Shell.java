package dev.frametail.faults;

import java.io.IOException;
import java.util.stream.Stream;

/** Runs the system's programs, for what Java cannot do: mounting, and signals other than TERM and KILL. */
final class Shell {
    private Shell() {}

    static boolean succeeds(Object... command) {
        try {
            Process process = new ProcessBuilder(
                            Stream.of(command).map(Object::toString).toList())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            return process.onExit().join().exitValue() == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }
}

package dev.frametail.record;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The command that starts a game. */
public record Game(List<String> words) {
    /**
     * The launcher script moves variables out of Java's way under this prefix, such as Steam's {@code LD_PRELOAD}. An
     * empty one stands for a variable that was not set.
     */
    private static final String SAVED = "FRAMETAIL_GAME_";

    /** A process that has the environment that Frametail itself was given, and whose output goes to standard error. */
    public ProcessBuilder process(List<String> wrapper) {
        List<String> command = new ArrayList<>();
        if (File.separatorChar == '/') {
            // Java cannot hand its own standard error to a child as its output, and a pipe would end with Frametail.
            command.addAll(List.of("/bin/sh", "-c", "exec \"$@\" >&2", "frametail"));
        }
        command.addAll(wrapper);
        command.addAll(words);
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        Map<String, String> environment = builder.environment();
        for (String name : List.copyOf(environment.keySet())) {
            if (name.startsWith(SAVED)) {
                String value = Objects.requireNonNull(environment.remove(name));
                environment.compute(name.substring(SAVED.length()), (same, ours) -> value.isEmpty() ? null : value);
            }
        }
        return builder;
    }

    /** Runs it without recording, and gives its exit status. */
    public int play() throws IOException, InterruptedException {
        return process(List.of()).start().waitFor();
    }
}

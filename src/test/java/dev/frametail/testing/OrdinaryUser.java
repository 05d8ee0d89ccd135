package dev.frametail.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Someone who is not root: whoever runs the tests, or {@code nobody} when that is root. */
public final class OrdinaryUser {
    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static final int NOBODY = 65_534;

    private OrdinaryUser() {}

    /** What goes before a command to run it as this user. */
    public static List<String> launcher() {
        return ROOT ? List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups") : List.of();
    }

    public static void give(Path path) throws IOException {
        if (ROOT) {
            Files.setAttribute(path, "unix:uid", NOBODY);
        }
    }
}

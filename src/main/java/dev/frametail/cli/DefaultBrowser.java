package dev.frametail.cli;

import dev.frametail.platform.Platform;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.function.Consumer;

/** Opens a page in the user's browser. {@code java.awt.Desktop} would do it too, but needs the window system's libraries. */
final class DefaultBrowser {
    private DefaultBrowser() {}

    /** Returns at once, since some desktops' command lasts as long as the browser. */
    static void open(String address, Consumer<String> onFailure) {
        List<String> command = Platform.CURRENT.browserCommand(address);
        String failure = "no browser could be opened; go to " + address + " yourself";
        try {
            Process opener = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.DISCARD)
                    .start();
            opener.getOutputStream().close();
            var unused = opener.onExit().thenRun(() -> {
                if (opener.exitValue() != 0) {
                    onFailure.accept(failure);
                }
            });
        } catch (IOException e) {
            onFailure.accept(failure);
        }
    }
}

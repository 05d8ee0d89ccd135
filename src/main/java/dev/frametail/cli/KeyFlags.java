package dev.frametail.cli;

import dev.frametail.client.Keyring;
import dev.frametail.client.LocalServer;
import dev.frametail.client.ServerAddress;
import dev.frametail.recording.BadInputException;
import dev.frametail.server.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command that calls a server gets its key. No flag takes the key itself, because other users of a machine can see flags. */
final class KeyFlags {
    static final String VARIABLE = "FRAMETAIL_KEY";

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "A file with a project's key for the server, in place of " + VARIABLE + ".")
    private @Nullable Path tokenFile;

    private @Nullable ServerAddress named;
    private List<String> variables = List.of(VARIABLE);

    /** Says that the user named this server as the key's own. {@code otherVariables} are tried if there is no key. */
    KeyFlags naming(ServerAddress server, String... otherVariables) {
        named = server;
        variables =
                Stream.concat(Stream.of(VARIABLE), Stream.of(otherVariables)).toList();
        return this;
    }

    /** Null if there is none that may go to this server. */
    @Nullable
    String keyFor(ServerAddress server) {
        String given = tokenFile != null
                ? read(tokenFile)
                : variables.stream()
                        .map(System::getenv)
                        .filter(key -> key != null && !key.isBlank())
                        .findFirst()
                        .orElse(null);
        return new Keyring(
                        given == null ? null : given.strip(),
                        named,
                        new LocalServer(Settings.dataDirOf(System.getenv())))
                .keyFor(server);
    }

    private static String read(Path file) {
        try {
            // Windows editors put a byte order mark first.
            return Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (IOException e) {
            // Without the file's name, which may be the key given by mistake.
            throw BadInputException.invalid("--token-file does not name a text file that can be read");
        }
    }
}

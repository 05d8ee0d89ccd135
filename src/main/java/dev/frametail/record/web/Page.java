package dev.frametail.record.web;

import dev.frametail.recording.BadInputException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The page that a user named.
 *
 * @param name its host, or its folder's or file's name
 * @param url empty if it is a file
 * @param file an HTML file, whose folder has to be served
 */
public record Page(String name, String url, @Nullable Path file) {
    private static final Pattern ADDRESS = Pattern.compile("(?is)(?:https?|file)://(?:[^/?#]*@)?([^/?#]*).*");
    private static final Pattern LOCAL_ADDRESS = Pattern.compile("(?i)(localhost(:\\d+)?|[\\w.-]+\\w:\\d+)([/?#].*)?");

    /** Empty if the word is no address, folder or HTML file, and so may be a game's command. */
    public static Optional<Page> named(String word) {
        Matcher address = ADDRESS.matcher(LOCAL_ADDRESS.matcher(word).matches() ? "http://" + word : word);
        if (address.matches()) {
            return Optional.of(new Page(address.group(1).isEmpty() ? "page" : address.group(1), address.group(), null));
        }
        Path path;
        try {
            path = Path.of(word).toAbsolutePath().normalize();
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
        boolean isFolder = Files.isDirectory(path) && !word.isEmpty();
        if (!isFolder && !word.matches("(?is).*(\\.html?|/)")) {
            return Optional.empty();
        }
        Path file = isFolder ? path.resolve("index.html") : path;
        if (!Files.isRegularFile(file)) {
            throw BadInputException.invalid(
                    word + (isFolder ? ": the folder has no index.html" : ": no such file or folder"));
        }
        return Optional.of(new Page(String.valueOf(path.getFileName()), "", file));
    }
}

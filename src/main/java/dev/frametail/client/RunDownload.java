package dev.frametail.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A stored run, fetched as a log.
 *
 * @param name its label, or else its id
 */
public record RunDownload(String name, boolean isFinished) {

    record Run(
            @Nullable String label,
            @Nullable String state,
            @Nullable Map<String, String> tags) {}

    /**
     * Writes the run's recording file to a file.
     *
     * @param patience the longest wait for a connection, and for each part of an answer
     */
    public static RunDownload fetch(RunLink link, @Nullable String key, Path file, long maxBytes, Duration patience) {
        try {
            Run run = describe(link, key, patience);
            try (InputStream in = get(link, "/recording.json", key, patience);
                    OutputStream out = Files.newOutputStream(file)) {
                copy(link, in, out, maxBytes);
            }
            return new RunDownload(
                    run.label() == null || run.label().isBlank() ? link.id() : run.label(),
                    "finished".equals(run.state()));
        } catch (IOException e) {
            throw failure(link, e);
        }
    }

    /** The run's tags, without fetching its frames. */
    public static Map<String, String> tagsOf(RunLink link, @Nullable String key, Duration patience) {
        try {
            return Objects.requireNonNullElse(describe(link, key, patience).tags(), Map.of());
        } catch (IOException e) {
            throw failure(link, e);
        }
    }

    private static Run describe(RunLink link, @Nullable String key, Duration patience) throws IOException {
        try (InputStream in = get(link, "", key, patience)) {
            Run run = Api.JSON.readValue(in, Run.class);
            if (run == null || run.state() == null) {
                throw notARun(link);
            }
            return run;
        }
    }

    private static InputStream get(RunLink link, String below, @Nullable String key, Duration patience)
            throws IOException {
        HttpURLConnection http = new Api(link.server(), key, patience).open("/runs/" + link.id() + below);
        int status = http.getResponseCode();
        if (status == HttpURLConnection.HTTP_OK) {
            return http.getInputStream();
        }
        http.disconnect();
        throw status == HttpURLConnection.HTTP_NOT_FOUND
                ? ClientException.badInput(
                        link
                                + ": the server has no such stored run; it may have been deleted, or need its project's key in FRAMETAIL_KEY")
                : ClientException.failed(link + ": cannot be fetched: the server answers with status " + status);
    }

    private static void copy(RunLink link, InputStream in, OutputStream out, long maxBytes) throws IOException {
        byte[] buffer = new byte[1 << 16];
        long total = 0;
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            total += count;
            if (total > maxBytes) {
                throw ClientException.badInput(link + ": has more than the limit of " + maxBytes + " bytes");
            }
            out.write(buffer, 0, count);
        }
    }

    private static ClientException failure(RunLink link, IOException cause) {
        return cause instanceof JsonProcessingException
                ? notARun(link)
                : ClientException.failed(link + ": cannot be fetched: " + ClientException.describe(cause));
    }

    private static ClientException notARun(RunLink link) {
        return ClientException.badInput(link + ": the answer is not a run; is that a Frametail server?");
    }
}

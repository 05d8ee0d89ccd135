package dev.frametail.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Calls a server's HTTP routes. A key goes to that server's address alone, so it follows no redirect. */
public record Api(ServerAddress server, @Nullable String key, Duration patience) {
    static final ObjectMapper JSON = new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private static final int LONGEST_PROBLEM_BYTES = 1 << 16;
    private static final int UPLOAD_CHUNK_BYTES = 1 << 18;

    /** The server will not take this file, but may take others. */
    public static final class FileRefused extends RuntimeException {
        FileRefused(String reason) {
            super(reason, null, false, false);
        }
    }

    @FunctionalInterface
    private interface Body {
        void write(HttpURLConnection http) throws IOException;
    }

    public <T> T get(String path, Class<T> answer) {
        return call(path, http -> {}, answer);
    }

    public <T> T post(String path, Object body, Class<T> answer) {
        return call(
                path,
                http -> {
                    http.setDoOutput(true);
                    http.setRequestProperty("Content-Type", "application/json");
                    JSON.writeValue(http.getOutputStream(), body);
                },
                answer);
    }

    /** Posts a file without holding it in memory. */
    public <T> T upload(String path, InputStream file, Class<T> answer) {
        return call(
                path,
                http -> {
                    http.setDoOutput(true);
                    http.setChunkedStreamingMode(UPLOAD_CHUNK_BYTES);
                    http.setRequestProperty("Content-Type", "application/octet-stream");
                    try (OutputStream out = http.getOutputStream()) {
                        file.transferTo(out);
                    }
                    if (http.getResponseCode() == 413 || http.getResponseCode() == 422) {
                        throw new FileRefused(reasonOf(http));
                    }
                },
                answer);
    }

    /** Unlike the JDK's newer client, this one also gives up on a body that stalls halfway. */
    public HttpURLConnection open(String path) throws IOException {
        HttpURLConnection http = (HttpURLConnection)
                URI.create(server + "/api/v1" + path).toURL().openConnection();
        http.setConnectTimeout((int) patience.toMillis());
        http.setReadTimeout((int) patience.toMillis());
        http.setRequestProperty("Accept", "*/*");
        if (key != null) {
            http.setInstanceFollowRedirects(false);
            http.setRequestProperty("Authorization", "Bearer " + key);
        }
        return http;
    }

    /** For an answer that is not a success: the server's own reason, if it gave one. */
    public ClientException refusal(HttpURLConnection http) throws IOException {
        int status = http.getResponseCode();
        if (status / 100 == 3) {
            return ClientException.badInput(server + ": redirects, and the key is not sent on; give the final address");
        }
        String message = server + " refuses: " + reasonOf(http);
        return status / 100 == 4 && status != 429 ? ClientException.badInput(message) : ClientException.failed(message);
    }

    public static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        return server.toString();
    }

    ClientException notFrametail() {
        return ClientException.badInput(server + ": the answer is not the expected one; is that a Frametail server?");
    }

    private static String reasonOf(HttpURLConnection http) throws IOException {
        String reason = "it answers with status " + http.getResponseCode();
        try (InputStream in = http.getErrorStream()) {
            if (in != null && String.valueOf(http.getContentType()).contains("problem+json")) {
                reason = JSON.readTree(in.readNBytes(LONGEST_PROBLEM_BYTES))
                        .path("detail")
                        .asText(reason);
            }
        }
        return reason;
    }

    private <T> T call(String path, Body body, Class<T> answer) {
        try {
            HttpURLConnection http = open(path);
            body.write(http);
            if (http.getResponseCode() / 100 != 2) {
                throw refusal(http);
            }
            try (InputStream in = http.getInputStream()) {
                return Optional.ofNullable(JSON.readValue(in, answer)).orElseThrow(this::notFrametail);
            }
        } catch (JsonProcessingException e) {
            throw notFrametail();
        } catch (IOException e) {
            throw ClientException.failed(server + ": cannot be reached: " + ClientException.describe(e));
        }
    }
}

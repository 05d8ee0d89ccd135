package dev.frametail.record.web;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLConnection;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** Serves a built site's folder on loopback for the length of a run, since a browser loads no modules from files. */
final class Site implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    /** Those that the JDK lacks, and on which a browser insists. */
    private static final Map<String, String> TYPES =
            Map.of("js", "text/javascript", "mjs", "text/javascript", "css", "text/css", "wasm", "application/wasm");

    private final Path page;
    private final Path root;
    private final HttpServer server;

    /** Of the folder that this HTML file is in. */
    Site(Path page) throws IOException {
        this.page = page.toAbsolutePath().normalize();
        root = Objects.requireNonNull(this.page.getParent());
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    /** An app's router expects to start at the root, and not at {@code index.html}. */
    String address() {
        String name = String.valueOf(page.getFileName());
        return "http://" + host() + "/"
                + (name.equals("index.html")
                        ? ""
                        : URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20"));
    }

    private String host() {
        return HOST + ":" + server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            Path file = root.resolve(path.substring(1) + (path.endsWith("/") ? "index.html" : ""))
                    .normalize();
            boolean isAllowed = file.startsWith(root)
                    && !path.matches(".*/\\.(?!vite|pnpm).*")
                    && host().equals(exchange.getRequestHeaders().getFirst("Host"));
            if (!isAllowed || !Files.isRegularFile(file)) {
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_NOT_FOUND, -1);
                return;
            }
            String name = String.valueOf(file.getFileName());
            String type = TYPES.getOrDefault(
                    name.substring(name.lastIndexOf('.') + 1), URLConnection.guessContentTypeFromName(name));
            exchange.getResponseHeaders()
                    .set("Content-Type", Objects.requireNonNullElse(type, "application/octet-stream"));
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, Files.size(file));
            Files.copy(file, exchange.getResponseBody());
        } catch (InvalidPathException e) {
            // No file has such a name, and the exchange is closed.
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

package dev.frametail.record.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.frametail.logs.Words;
import dev.frametail.logs.chrome.SourceMap;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The source maps that a page's scripts name. The browser fetches them, so a page behind a login gives its own. */
final class OfferedMaps {
    private static final Duration PATIENCE_WITH_ONE = Duration.ofSeconds(10);
    private static final int MOST_FAILURES_NAMED = 3;

    private final DevTools devTools;
    private final Tab tab;
    private final Map<String, String> mapsByScript = new HashMap<>();
    private final List<String> failures = new ArrayList<>();
    private Duration patience = PATIENCE_WITH_ONE;

    /** Call it after the trace has ended: a debugger slows the page. It is told of every script when it starts. */
    OfferedMaps(DevTools devTools, Tab tab) throws IOException, InterruptedException {
        this.devTools = devTools;
        this.tab = tab;
        devTools.on("Debugger.scriptParsed", script -> {
            // A map of a script within a page counts its lines from the script's start, and the profile from the
            // page's.
            boolean isWholeFile = script.path("startLine").asInt() == 0
                    && script.path("startColumn").asInt() == 0;
            if (isWholeFile && !script.path("sourceMapURL").asText().isEmpty()) {
                mapsByScript.put(
                        script.path("url").asText(), script.path("sourceMapURL").asText());
            }
        });
        devTools.answer("Debugger.enable", Map.of(), PATIENCE_WITH_ONE);
        devTools.answer("Debugger.disable", Map.of(), PATIENCE_WITH_ONE);
    }

    Optional<SourceMap> of(String script) {
        String map = mapsByScript.get(script);
        if (map == null || script.isEmpty()) {
            return Optional.empty();
        }
        try {
            byte[] json =
                    map.startsWith("data:") ? inline(map) : fetch(uri(script).resolve(uri(map)));
            return Optional.of(SourceMap.read(new ByteArrayInputStream(json)));
        } catch (IOException | IllegalArgumentException e) {
            String address = script.split("[?#]", 2)[0];
            failures.add(Words.brief(address.substring(address.lastIndexOf('/') + 1)));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Optional.empty();
    }

    /** For standard error. */
    Optional<String> failures() {
        return failures.isEmpty()
                ? Optional.empty()
                : Optional.of("The source map of " + Words.some(failures, MOST_FAILURES_NAMED, failures.size())
                        + " could not be read, so functions there go by their names in the build.");
    }

    /** Browsers leave these characters as they are, and Java refuses them. */
    private static URI uri(String address) {
        return URI.create(address.replace(" ", "%20")
                .replace("[", "%5B")
                .replace("]", "%5D")
                .replaceFirst("//%5B([^/]*)%5D", "//[$1]"));
    }

    private static byte[] inline(String url) {
        int comma = url.indexOf(',');
        String data = url.substring(comma + 1);
        return url.startsWith(";base64", comma - ";base64".length())
                ? Base64.getMimeDecoder().decode(data)
                : URLDecoder.decode(data.replace("+", "%2B"), StandardCharsets.UTF_8)
                        .getBytes(StandardCharsets.UTF_8);
    }

    private byte[] fetch(URI map) throws IOException, InterruptedException {
        // The browser does not fetch files for DevTools. Only a page that is itself a file may name one.
        if ("file".equals(map.getScheme()) && tab.address().startsWith("file:") && Files.isRegularFile(Path.of(map))) {
            return Files.readAllBytes(Path.of(map));
        }
        Map<String, ?> parameters = Map.of(
                "frameId", tab.frame(),
                "url", map.toString(),
                "options", Map.of("disableCache", false, "includeCredentials", true));
        JsonNode answer = devTools.answer("Network.loadNetworkResource", parameters, patience);
        if (answer.isMissingNode()) {
            // A server that leaves one unanswered must not hold the command up for each of hundreds.
            patience = patience.dividedBy(2);
        }
        if (!answer.at("/result/resource/success").asBoolean()) {
            throw new IOException("not fetched");
        }
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        devTools.copy(answer.at("/result/resource/stream").asText(), json);
        return json.toByteArray();
    }
}

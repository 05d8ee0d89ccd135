package dev.frametail.logs.chrome;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The source maps that DevTools saves in a trace's metadata, as far as there is room for them. */
final class SavedSourceMaps {
    private static final int BYTES_IN_ENTRY = 2048;

    private final Map<String, SourceMap> byScript = new HashMap<>();
    private long roomBytes = 24 << 20;
    private String script = "";
    private @Nullable SourceMap map;

    void readMetadata(String key, JsonParser json) throws IOException {
        if (key.equals("sourceMaps") && json.isExpectedStartArrayToken()) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                script = "";
                map = null;
                TraceEvent.readFields(json, this::readEntry);
                if (map != null && map.roomBytes() >= 0) {
                    roomBytes = map.roomBytes();
                    byScript.put(script, map);
                }
            }
        }
    }

    private void readEntry(String key, JsonParser json) throws IOException {
        switch (key) {
            case "url" -> script = TraceEvent.url(json);
            case "sourceMap" -> map = SourceMap.read(json, roomBytes - BYTES_IN_ENTRY);
            default -> {}
        }
    }

    Optional<SourceMap> of(String url) {
        return Optional.ofNullable(byScript.get(url));
    }
}

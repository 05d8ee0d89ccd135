package dev.frametail.logs;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Streams JSON as tools write it, with NaN and trailing commas. */
public final class JsonLogs {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private JsonLogs() {}

    public static JsonParser parser(InputStream utf8) throws IOException {
        return JSON.createParser(utf8);
    }

    /** Moves to the value of the object's next field, and gives its {@link Header#key}. Null at the object's end. */
    public static @Nullable String nextKey(JsonParser json) throws IOException {
        String name = json.nextFieldName();
        if (name == null) {
            return null;
        }
        json.nextToken();
        return Header.key(name);
    }
}

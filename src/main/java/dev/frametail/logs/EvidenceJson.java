package dev.frametail.logs;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.DatabindException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.frametail.recording.SystemEvidence;
import java.io.IOException;
import java.io.UncheckedIOException;

/** {@link SystemEvidence} as JSON, which is the same in a recording file, in a request and in the database. */
public final class EvidenceJson {
    /** More than the largest evidence takes. */
    public static final int MOST_BYTES = 16 << 20;

    private static final int MOST_TOKENS = 1_200_000;
    private static final ObjectMapper JSON = new ObjectMapper()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL));

    private EvidenceJson() {}

    public static String write(SystemEvidence evidence) {
        try {
            return JSON.writeValueAsString(evidence);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Throws an {@link IllegalArgumentException} that says what is wrong with it. */
    public static SystemEvidence read(byte[] json) {
        try (JsonParser parser = JSON.createParser(json)) {
            parser.nextToken();
            return read(parser);
        } catch (IOException e) {
            throw new IllegalArgumentException("it is not JSON", e);
        }
    }

    /** Reads the parser's current value, and stops early in one that is too long. */
    static SystemEvidence read(JsonParser json) throws IOException {
        if (!json.isExpectedStartObjectToken()) {
            throw new IllegalArgumentException("it must be an object");
        }
        long endByte = json.currentLocation().getByteOffset() + MOST_BYTES;
        JsonParser bounded = new JsonParserDelegate(json) {
            private int tokens;

            @Override
            public JsonToken nextToken() throws IOException {
                if (++tokens > MOST_TOKENS || currentLocation().getByteOffset() > endByte) {
                    throw new IllegalArgumentException("it is too long");
                }
                return super.nextToken();
            }
        };
        try {
            return JSON.readValue(bounded, SystemEvidence.class);
        } catch (DatabindException e) {
            if (e.getCause() instanceof JsonProcessingException cutOff) {
                throw cutOff;
            }
            throw e.getCause() instanceof IllegalArgumentException refusal
                    ? refusal
                    : new IllegalArgumentException("a field is missing, or of the wrong type", e);
        }
    }
}

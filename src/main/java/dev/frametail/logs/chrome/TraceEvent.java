package dev.frametail.logs.chrome;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.frametail.logs.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The few fields of a Chrome trace's event that are used, wherever in its {@code args} they lie. Events give one name
 * to values of different types, so a value of another type counts as absent.
 */
final class TraceEvent {
    static final long ABSENT = -1;
    private static final int MOST_DOCUMENTS = 1000;
    private static final int LONGEST_URL = 500;

    String name = "";
    String phase = "";
    long pid = ABSENT;
    long tid = ABSENT;
    double micros = Double.NaN;
    double durationMicros = Double.NaN;
    long layerTreeId = ABSENT;
    long frameSeqId = ABSENT;

    /** Of a thread or a process. */
    String givenName = "";

    /** Joins the events of one CPU profile. */
    String id = "";

    double profileStartMicros = Double.NaN;

    @Nullable
    ProfileChunk chunk;

    /** What a page gave to {@code console.timeStamp}. */
    String message = "";

    String function = "";
    long line = ABSENT;
    final Document document = new Document();
    final List<Document> documents = new ArrayList<>();

    /** A page or an iframe, which Chrome calls a frame too. For a script's event, {@code url} is the script's. */
    static final class Document {
        String id = "";
        String url = "";
        long pid = ABSENT;
        boolean isPage = true;

        private void read(String key, JsonParser json) throws IOException {
            switch (key) {
                case "frame" -> id = text(json);
                case "url" -> url = url(json);
                case "processId" -> pid = whole(json);
                case "parent" -> isPage &= text(json).isEmpty();
                case "isInPrimaryMainFrame" -> isPage &= !json.hasToken(JsonToken.VALUE_FALSE);
                default -> {}
            }
        }

        /** Without its query, which can be long and hold secrets. */
        String address() {
            return Words.brief(url.split("[?#]", 2)[0]);
        }
    }

    @FunctionalInterface
    interface FieldReader {
        void read(String key, JsonParser json) throws IOException;
    }

    private TraceEvent() {}

    /** Reads the value that the parser is at. */
    static TraceEvent read(JsonParser json) throws IOException {
        TraceEvent event = new TraceEvent();
        readFields(json, event::readField);
        return event;
    }

    private void readField(String key, JsonParser json) throws IOException {
        switch (key) {
            case "name" -> name = text(json);
            case "id" -> id = text(json);
            case "ph" -> phase = text(json);
            case "pid" -> pid = whole(json);
            case "tid" -> tid = whole(json);
            case "ts" -> micros = number(json);
            case "dur" -> durationMicros = number(json);
            case "args" -> readFields(json, this::readArgument);
            default -> {}
        }
    }

    private void readArgument(String key, JsonParser json) throws IOException {
        switch (key) {
            case "layerTreeId" -> layerTreeId = whole(json);
            case "frameSeqId" -> frameSeqId = whole(json);
            case "name" -> givenName = text(json);
            case "data" -> readFields(json, this::readData);
            default -> {}
        }
    }

    private void readData(String key, JsonParser json) throws IOException {
        switch (key) {
            case "layerTreeId" -> layerTreeId = whole(json);
            case "functionName" -> function = text(json);
            case "lineNumber" -> line = whole(json);
            case "message" -> message = text(json);
            case "startTime" -> profileStartMicros = number(json);
            case "cpuProfile", "timeDeltas" -> {
                chunk = chunk == null ? new ProfileChunk() : chunk;
                chunk.read(key, json);
            }
            case "frames" -> readDocuments(json);
            default -> document.read(key, json);
        }
    }

    private void readDocuments(JsonParser json) throws IOException {
        if (json.isExpectedStartArrayToken()) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                Document listed = new Document();
                readFields(json, listed::read);
                if (documents.size() < MOST_DOCUMENTS) {
                    documents.add(listed);
                }
            }
        }
    }

    static void readFields(JsonParser json, FieldReader fields) throws IOException {
        if (json.isExpectedStartObjectToken()) {
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                json.nextToken();
                fields.read(key, json);
                json.skipChildren();
            }
        }
        json.skipChildren();
    }

    /** Of a longer address, only its file's name are kept. */
    static String url(JsonParser json) throws IOException {
        String url = json.hasToken(JsonToken.VALUE_STRING) ? json.getText() : "";
        if (url.length() <= LONGEST_URL) {
            return url;
        }
        String address = url.split("[?#]", 2)[0];
        return url.startsWith("data:") ? "" : Words.brief(address.substring(address.lastIndexOf('/') + 1));
    }

    static String text(JsonParser json) throws IOException {
        return json.hasToken(JsonToken.VALUE_STRING) ? Words.brief(json.getText()) : "";
    }

    static double number(JsonParser json) throws IOException {
        double value = json.currentToken().isNumeric() ? json.getDoubleValue() : Double.NaN;
        return Double.isFinite(value) ? value : Double.NaN;
    }

    static long whole(JsonParser json) throws IOException {
        double value = number(json);
        return Double.isNaN(value) ? ABSENT : (long) value;
    }
}

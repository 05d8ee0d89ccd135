package dev.frametail.logs.chrome;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.frametail.logs.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The part of a CPU profile that one event holds: new nodes of the call tree, and the node of each sample. */
final class ProfileChunk {
    /** Chrome writes about a hundred samples to an event, and a whole profile of Node's has fewer than this. */
    private static final int MOST_ITEMS = 200_000;

    final List<Node> nodes = new ArrayList<>();
    final Column samples = new Column();
    final Column deltaMicros = new Column();

    record Node(int id, int parent, PageFunction function) {}

    private static final class NodeFields {
        long id = TraceEvent.ABSENT;
        long parent = TraceEvent.ABSENT;
        String name = "";
        String url = "";
        long line = TraceEvent.ABSENT;
        long column = TraceEvent.ABSENT;

        void read(String key, JsonParser json) throws IOException {
            switch (key) {
                case "id" -> id = TraceEvent.whole(json);
                case "parent" -> parent = TraceEvent.whole(json);
                case "callFrame" -> TraceEvent.readFields(json, this::readCallFrame);
                default -> {}
            }
        }

        private void readCallFrame(String key, JsonParser json) throws IOException {
            switch (key) {
                case "functionName" -> name = TraceEvent.text(json);
                case "url" -> url = TraceEvent.url(json);
                case "lineNumber" -> line = TraceEvent.whole(json);
                case "columnNumber" -> column = TraceEvent.whole(json);
                default -> {}
            }
        }
    }

    void read(String key, JsonParser json) throws IOException {
        switch (key) {
            case "cpuProfile" -> TraceEvent.readFields(json, this::readProfile);
            case "timeDeltas" -> readNumbers(json, deltaMicros);
            default -> {}
        }
    }

    private void readProfile(String key, JsonParser json) throws IOException {
        if (key.equals("samples")) {
            readNumbers(json, samples);
        } else if (key.equals("nodes") && json.isExpectedStartArrayToken()) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                NodeFields node = new NodeFields();
                TraceEvent.readFields(json, node::read);
                if (nodes.size() < MOST_ITEMS) {
                    PageFunction function = PageFunction.at(node.name, node.url, node.line, node.column);
                    nodes.add(new Node((int) node.id, (int) node.parent, function));
                }
            }
        }
    }

    private static void readNumbers(JsonParser json, Column numbers) throws IOException {
        if (json.isExpectedStartArrayToken()) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                if (numbers.size() < MOST_ITEMS) {
                    numbers.add(TraceEvent.number(json));
                }
                json.skipChildren();
            }
        }
    }

    /** If not, the times of all later samples are unknown. */
    boolean isWhole() {
        return samples.size() == deltaMicros.size() && samples.size() < MOST_ITEMS && nodes.size() < MOST_ITEMS;
    }
}

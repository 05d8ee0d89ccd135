package dev.frametail.logs.chrome;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.frametail.logs.JsonLogs;
import dev.frametail.logs.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A source map of ECMA-426, with or without sections, which tells where a bundle's functions were written. */
public final class SourceMap {
    private static final String BASE_64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    /** V8 places a function at its parameters. These can stand between its name and them in minified code. */
    private static final List<String> AFTER_NAME = List.of("", "=", "=function", "=async function");

    private static final int SEGMENTS_BACK_TO_NAME = 4;
    private static final int LONGEST_MINIFIED_NAME = 2;
    private static final int BYTES_IN_ITEM = 48;
    private static final Pattern DECLARATION =
            Pattern.compile("(?:(?:export|default|static|async|function)\\b[\\s*]*){0,4}+([\\w$]++)\\s*[(<]");

    private final boolean keepsSources;
    private final List<String> sources = new ArrayList<>();
    private final List<String> contents = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private final Set<Integer> ignored = new HashSet<>();
    private final List<SourceMap> sections = new ArrayList<>();
    private String mappings = "";
    private int firstLine;
    private int firstColumn;
    private long roomBytes;

    /** {@code source} and {@code name} are negative where it has none. */
    private record Segment(int line, int column, int source, int sourceLine, int sourceColumn, int name) {}

    private SourceMap(long roomBytes, boolean keepsSources) {
        this.roomBytes = roomBytes;
        this.keepsSources = keepsSources;
    }

    public static SourceMap read(InputStream utf8) throws IOException {
        try (JsonParser json = JsonLogs.parser(utf8)) {
            json.nextToken();
            SourceMap map = new SourceMap(Long.MAX_VALUE, true);
            TraceEvent.readFields(json, map::readField);
            return map;
        }
    }

    /** Reads the value that the parser is at, without the sources' text. What it has no room for is passed over. */
    static SourceMap read(JsonParser json, long roomBytes) throws IOException {
        SourceMap map = new SourceMap(roomBytes, false);
        TraceEvent.readFields(json, map::readField);
        return map;
    }

    /** Negative if the map did not fit. */
    long roomBytes() {
        return roomBytes;
    }

    private void readField(String key, JsonParser json) throws IOException {
        switch (key) {
            case "mappings" -> mappings = text(json);
            case "sources" -> readItems(json, () -> sources.add(text(json)));
            case "names" -> readItems(json, () -> names.add(text(json)));
            case "sourcesContent" -> readItems(json, () -> contents.add(keepsSources ? text(json) : ""));
            case "ignoreList", "x_google_ignoreList" ->
                readItems(json, () -> ignored.add((int) TraceEvent.whole(json)));
            case "sections" -> readItems(json, () -> readSection(json));
            default -> {}
        }
    }

    private void readSection(JsonParser json) throws IOException {
        SourceMap section = new SourceMap(roomBytes - 8 * BYTES_IN_ITEM, keepsSources);
        TraceEvent.readFields(json, (key, value) -> {
            if (key.equals("map")) {
                TraceEvent.readFields(value, section::readField);
            } else if (key.equals("offset")) {
                TraceEvent.readFields(value, section::readOffset);
            }
        });
        roomBytes = section.roomBytes;
        sections.add(section);
    }

    private void readOffset(String key, JsonParser json) throws IOException {
        switch (key) {
            case "line" -> firstLine = (int) TraceEvent.whole(json);
            case "column" -> firstColumn = (int) TraceEvent.whole(json);
            default -> {}
        }
    }

    @FunctionalInterface
    private interface ItemReader {
        void read() throws IOException;
    }

    private void readItems(JsonParser json, ItemReader item) throws IOException {
        if (json.isExpectedStartArrayToken()) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                roomBytes -= BYTES_IN_ITEM;
                if (roomBytes >= 0) {
                    item.read();
                }
                json.skipChildren();
            }
        }
    }

    private String text(JsonParser json) throws IOException {
        String text = roomBytes >= 0 && json.hasToken(JsonToken.VALUE_STRING) ? json.getText() : "";
        roomBytes -= text.length();
        return text;
    }

    /** Of those functions that the map covers. One pass over the mappings serves them all, so none is kept decoded. */
    Map<PageFunction, PageFunction> originals(Collection<PageFunction> functions) {
        Deque<PageFunction> waiting = new ArrayDeque<>(functions.stream()
                .sorted(Comparator.comparingInt(PageFunction::line).thenComparingInt(PageFunction::column))
                .toList());
        Map<PageFunction, PageFunction> originals = new HashMap<>();
        List<SourceMap> parts = sections.isEmpty() ? List.of(this) : sections;
        for (int i = 0; i < parts.size(); i++) {
            Deque<PageFunction> inPart = i + 1 < parts.size()
                    ? takeBefore(waiting, parts.get(i + 1).firstLine, parts.get(i + 1).firstColumn)
                    : waiting;
            parts.get(i).locate(inPart, originals);
        }
        return originals;
    }

    private static Deque<PageFunction> takeBefore(Deque<PageFunction> sorted, int line, int column) {
        Deque<PageFunction> taken = new ArrayDeque<>(0);
        while (!sorted.isEmpty()
                && (sorted.getFirst().line() == line
                        ? sorted.getFirst().column() < column
                        : sorted.getFirst().line() < line)) {
            taken.add(sorted.removeFirst());
        }
        return taken;
    }

    /** A segment has 1, 4 or 5 numbers, each a difference from the last, in digits of five bits with the sign lowest. */
    private void locate(Deque<PageFunction> waiting, Map<PageFunction, PageFunction> originals) {
        Deque<Segment> latestFirst = new ArrayDeque<>();
        Map<Integer, List<String>> linesBySource = new HashMap<>();
        int[] fields = {firstColumn, 0, 0, 0, 0};
        int line = firstLine;
        int count = 0;
        int number = 0;
        int shift = 0;
        for (int i = 0; i <= mappings.length() && !waiting.isEmpty(); i++) {
            char letter = i < mappings.length() ? mappings.charAt(i) : ';';
            int digit = BASE_64.indexOf(letter);
            if (digit >= 0 && count < fields.length) {
                number |= (digit & 31) << shift;
                shift += 5;
                if (digit < 32) {
                    fields[count++] += (number & 1) == 0 ? number >>> 1 : -(number >>> 1);
                    number = 0;
                    shift = 0;
                }
                continue;
            }
            if (letter != ',' && letter != ';') {
                return;
            }
            if (count > 0) {
                takeBefore(waiting, line, fields[0]).forEach(one -> place(one, latestFirst, linesBySource, originals));
                latestFirst.addFirst(new Segment(
                        line, fields[0], count < 4 ? -1 : fields[1], fields[2], fields[3], count < 5 ? -1 : fields[4]));
                if (latestFirst.size() > SEGMENTS_BACK_TO_NAME) {
                    latestFirst.removeLast();
                }
                count = 0;
            }
            if (letter == ';') {
                takeBefore(waiting, ++line, 0).forEach(one -> place(one, latestFirst, linesBySource, originals));
                fields[0] = 0;
            }
        }
    }

    private void place(
            PageFunction function,
            Deque<Segment> latestFirst,
            Map<Integer, List<String>> linesBySource,
            Map<PageFunction, PageFunction> originals) {
        Segment at = latestFirst.peekFirst();
        if (at == null
                || at.line() != function.line()
                || item(sources, at.source()).isEmpty()) {
            return;
        }
        // V8 names a function that is assigned to a property by the whole path, whose start is minified.
        String built = function.name().substring(function.name().lastIndexOf('.') + 1);
        String name = latestFirst.stream()
                .filter(segment -> !built.isEmpty()
                        && segment.line() == at.line()
                        && AFTER_NAME.stream()
                                .anyMatch(gap -> segment.column() + built.length() + gap.length() == function.column()))
                .map(segment -> item(names, segment.name()))
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElseGet(() -> built.length() > LONGEST_MINIFIED_NAME ? built : declaredAt(at, linesBySource));
        String source = item(sources, at.source());
        boolean isLibrary = ignored.contains(at.source()) || source.contains("node_modules/");
        originals.put(
                function, new PageFunction(Words.brief(name), source, at.sourceLine(), at.sourceColumn(), isLibrary));
    }

    /** A minifier drops the name of a function that is called only once, but the source's text still has it. */
    private String declaredAt(Segment at, Map<Integer, List<String>> linesBySource) {
        List<String> lines = linesBySource.computeIfAbsent(
                at.source(), source -> item(contents, source).lines().toList());
        String line = item(lines, at.sourceLine());
        Matcher declaration = DECLARATION
                .matcher(line)
                .region(Math.min(Math.max(0, at.sourceColumn()), line.length()), line.length());
        return declaration.lookingAt() ? declaration.group(1) : "";
    }

    private static String item(List<String> items, int index) {
        return index >= 0 && index < items.size() ? items.get(index) : "";
    }
}

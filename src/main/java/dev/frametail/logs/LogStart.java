package dev.frametail.logs;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.frametail.logs.plain.PlainLayout;
import dev.frametail.logs.table.Row;
import dev.frametail.logs.table.TableFormat;
import dev.frametail.logs.table.TableLayout;
import dev.frametail.logs.table.TableReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The start of a log, as far as it has been read: the keys of JSON, or else lines and their cells. */
public final class LogStart {
    /** The last cannot occur in a line, so it makes one cell of it. */
    public static final String DELIMITERS = ",;\t|\n";

    private static final int MOST_LINES = 300;
    private static final int MOST_LINES_OF_OTHER_OUTPUT = 100_000;
    private static final int ROWS_TO_LOOK_AHEAD = 32;

    /** Enough to tell timestamps from intervals in a plain table that is still being written. */
    private static final int FEWEST_LIVE_ROWS = 8;

    private final Source source;
    private final Lines lines;
    private final Numbers numbers;
    private final boolean isJson;
    private final Set<String> jsonKeys = new HashSet<>();
    private final List<Row> splits = new ArrayList<>();
    private final List<List<List<String>>> rowsBySplit = new ArrayList<>();
    private Header header = Header.of(List.of());
    private int widest;
    private int steps;
    private int rowsOfNumbers;
    private boolean isJsonCutOff;

    LogStart(Source source, Lines lines) throws IOException {
        this.source = source;
        this.lines = lines;
        numbers = new Numbers(source.options());
        int first = lines.visibleByte(0);
        isJson = first == '{' || (first == '[' && lines.visibleByte(1) == '{');
        NotTraces.refusePerfetto(source, lines.buffered());
        for (int i = 0; i < DELIMITERS.length(); i++) {
            splits.add(new Row(lines, DELIMITERS.charAt(i), numbers));
            rowsBySplit.add(new ArrayList<>());
        }
    }

    /** Reads one more line, or more of JSON. False once a known format would have shown itself. */
    boolean advance() throws IOException {
        boolean hasMore = isJson ? advanceJson() : advanceLine();
        steps++;
        return hasMore;
    }

    private boolean advanceJson() throws IOException {
        if (steps > 0 && !(isJsonCutOff && lines.bufferMore())) {
            return false;
        }
        isJsonCutOff = false;
        try (JsonParser json = JsonLogs.parser(lines.buffered())) {
            if (json.nextToken() == JsonToken.START_ARRAY) {
                json.nextToken();
            }
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                jsonKeys.add(Header.key(json.currentName()));
                json.nextToken();
                json.skipChildren();
            }
        } catch (JsonProcessingException e) {
            isJsonCutOff = true;
        }
        return true;
    }

    private boolean advanceLine() throws IOException {
        boolean hasEnough =
                steps == MOST_LINES || !lines.isInHead() || (rowsOfNumbers >= FEWEST_LIVE_ROWS && lines.hasPaused());
        if (hasEnough || !lines.next()) {
            return false;
        }
        refuseLongLine();
        NotLogs.refuseLine(source, lines.text());
        widest = 0;
        for (int split = 0; split < splits.size(); split++) {
            splits.get(split).split();
            rowsBySplit.get(split).add(splits.get(split).texts());
            widest = splits.get(split).size() > splits.get(widest).size() ? split : widest;
        }
        header = Header.of(rowsBySplit.get(widest).get(steps));
        rowsOfNumbers += PlainLayout.hasNumber(header.names()) ? 1 : 0;
        return true;
    }

    /** Whether the lines so far may be what a program prints before its table: much text, or a message in JSON. */
    boolean mayBeOtherOutput() {
        return !isJson
                && rowsOfNumbers < FEWEST_LIVE_ROWS
                && (steps >= MOST_LINES || !lines.isInHead() || lines.text().startsWith("{"));
    }

    /** Whether the first line is a whole value of JSON, as a program's message can be. Call it before {@link #advance}. */
    boolean beginsWithJsonLine() throws IOException {
        if (!isJson) {
            return false;
        }
        try (JsonParser json = JsonLogs.parser(Utf8Text.wellFormed(new ByteArrayInputStream(lines.firstLine())))) {
            boolean hasValue = json.nextToken() != null;
            json.skipChildren();
            return hasValue;
        } catch (JsonProcessingException e) {
            return false;
        }
    }

    /** Moves on in search of a header. What may yet be JSON is searched only as far as it can be read again. */
    public boolean skipOtherOutput() throws IOException {
        return lines.number() < MOST_LINES_OF_OTHER_OUTPUT
                && (!isJson || lines.isInHead())
                && (lines.isProgramOutput() || !lines.hasPaused())
                && lines.next();
    }

    private void refuseLongLine() {
        if (lines.isTooLong()) {
            throw source.noFrames(
                    "is not a frame log: line " + lines.number() + " is longer than " + Lines.LONGEST_LINE + " bytes");
        }
    }

    /** The next few lines, split as the latest is, without moving on. Fewer if they are yet to be written. */
    public List<List<String>> rowsBelow() throws IOException {
        List<List<String>> rows = new ArrayList<>();
        long latest = lines.number();
        while (rows.size() < ROWS_TO_LOOK_AHEAD && lines.isInHead() && !lines.hasPaused() && lines.next()) {
            refuseLongLine();
            splits.get(widest).split();
            rows.add(splits.get(widest).texts());
        }
        lines.rewind(latest);
        splits.get(widest).split();
        return rows;
    }

    public Source source() {
        return source;
    }

    public Lines lines() {
        return lines;
    }

    public Numbers numbers() {
        return numbers;
    }

    public boolean isJson() {
        return isJson;
    }

    public boolean isJsonCutOff() {
        return isJsonCutOff;
    }

    /** Whether the outermost object, or the first of an array, has this key, as {@link Header#key} spells it. */
    public boolean hasJsonKey(String key) {
        return jsonKeys.contains(key);
    }

    /** The latest line taken as a header, split by the delimiter that gives it the most cells. Empty for JSON. */
    public Header header() {
        return header;
    }

    /** The lines above the latest, split as it is. */
    public List<List<String>> rowsAbove() {
        List<List<String>> rows = rowsBySplit.get(widest);
        return rows.subList(0, Math.max(0, rows.size() - 1));
    }

    /** The lines so far that are not blank. */
    public List<String> texts() {
        return rowsBySplit.get(DELIMITERS.indexOf('\n')).stream()
                .map(cells -> String.join("", cells).strip())
                .filter(text -> !text.isEmpty())
                .toList();
    }

    /** Every line so far, as each of {@link #DELIMITERS} splits them. */
    public List<List<List<String>>> rowsBySplit() {
        return rowsBySplit;
    }

    /** The layout of the table that the latest line is the header of. */
    TableLayout layout(TableFormat format) {
        // Under a header of one column, a comma can only be part of a number.
        return new TableLayout(
                format, header, splits.get(widest).size() == 1 ? '\n' : DELIMITERS.charAt(widest), numbers);
    }

    /** A reader of the table that the latest line is the header of. */
    public LogReader table(TableFormat format) {
        return new TableReader(source, lines, layout(format));
    }
}

package dev.frametail.capture.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The start of a table, read as far as its first row of frames. A tool's header is known at sight, so a log that is
 * still being written is never waited for.
 */
record Head(TableFormat format, Header header, char delimiter, Numbers numbers) {
    /** The last cannot occur in a line, so it makes one cell of it. */
    static final String DELIMITERS = ",;\t|\n";

    private static final int MOST_LINES = 300;

    /** Enough to tell timestamps from intervals in a plain table that is still being written. */
    private static final int FEWEST_LIVE_ROWS = 8;

    static Head read(Source source, Lines lines) throws IOException {
        Numbers numbers = new Numbers(source.options());
        List<Row> splits = new ArrayList<>();
        List<List<List<String>>> rowsBySplit = new ArrayList<>();
        for (int i = 0; i < DELIMITERS.length(); i++) {
            splits.add(new Row(lines, DELIMITERS.charAt(i), numbers));
            rowsBySplit.add(new ArrayList<>());
        }
        int rowsOfNumbers = 0;
        for (int count = 0; count < MOST_LINES && lines.isInHead() && lines.next(); count++) {
            if (lines.isTooLong()) {
                throw source.noFrames("is not a frame log: line " + lines.number() + " is longer than "
                        + Lines.LONGEST_LINE + " bytes");
            }
            NotLogs.refuseLine(source, lines.text());
            int widest = 0;
            for (int split = 0; split < splits.size(); split++) {
                splits.get(split).split();
                rowsBySplit.get(split).add(splits.get(split).texts());
                widest = splits.get(split).size() > splits.get(widest).size() ? split : widest;
            }
            List<List<String>> rows = rowsBySplit.get(widest);
            Header header = Header.of(rows.get(count));
            TableFormat format = recognise(source, header, rows.subList(0, count));
            if (format != null) {
                // Under a header of one column, a comma can only be part of a number.
                char delimiter = splits.get(widest).size() == 1 ? '\n' : DELIMITERS.charAt(widest);
                return new Head(format, header, delimiter, numbers);
            }
            NotLogs.refuseHeader(source, header);
            rowsOfNumbers += PlainHead.hasNumber(rows.get(count)) ? 1 : 0;
            if (rowsOfNumbers >= FEWEST_LIVE_ROWS && lines.hasPaused()) {
                break;
            }
        }
        return PlainHead.read(source, lines, rowsBySplit, numbers);
    }

    private static @Nullable TableFormat recognise(Source source, Header header, List<List<String>> rowsAbove) {
        if (PresentFormat.recognises(header)) {
            List<String> linesAbove = new ArrayList<>();
            for (List<String> row : rowsAbove) {
                linesAbove.add(String.join(", ", row));
            }
            return new PresentFormat(source, header, linesAbove);
        }
        if (UnrealFormat.recognises(header)) {
            return new UnrealFormat(source, header);
        }
        if (MangoHudFormat.recognises(header, rowsAbove)) {
            return new MangoHudFormat(source, header, rowsAbove);
        }
        return FrapsFormat.recognises(header) ? new FrapsFormat(source, header) : null;
    }
}

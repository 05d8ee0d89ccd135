package dev.frametail.capture.read;

import dev.frametail.capture.Capture;
import dev.frametail.capture.CaptureException;
import dev.frametail.capture.Warning;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Gathers a table's frames by stream, and makes a capture of the chosen one. */
final class TableCollector implements FrameTable.Listener {
    private final Source source;
    private final FrameTable table;
    private final TableFormat format;
    private final List<Track> tracks = new ArrayList<>();
    private long frames;

    TableCollector(Source source, FrameTable table) {
        this.source = source;
        this.table = table;
        this.format = table.head().format();
    }

    static Capture collect(Source source, FrameTable table) throws IOException {
        TableCollector collector = new TableCollector(source, table);
        while (table.advance(collector)) {
            source.requireRoomFor(collector.frames);
        }
        return collector.capture();
    }

    @Override
    public void frame(Streams.Stream stream, double interval, double clock, boolean isGenerated, long line) {
        frames++;
        trackOf(stream).add(interval, clock, isGenerated, line);
    }

    private Track trackOf(Streams.Stream stream) {
        while (tracks.size() <= stream.index) {
            tracks.add(new Track());
        }
        return tracks.get(stream.index);
    }

    long frames() {
        return frames;
    }

    Capture capture() {
        if (table.streams().count() == 0) {
            throw withoutRows();
        }
        List<Streams.Stream> candidates = table.streams().candidates();
        Streams.Stream stream = candidates.get(0);
        Track track = trackOf(stream);
        TimeColumn time = format.time();
        if (time.holdsTimestamps() && track.backwardSteps() > 1 && track.backwardSteps() >= track.size() / 5) {
            throw source.invalid(
                    "the timestamps in '" + time.name() + "' do not rise (line " + track.firstBackwardPlace()
                            + "); put the rows in order of time, or give --values intervals if they are frame times");
        }
        boolean startsWithJunk = format.mayStartWithJunk() && track.rejectJunkStart(format.unit(), Unit.NS);
        Draft draft = new Draft(track, format.unit());
        if (draft.isEmpty()) {
            throw source.noFrames("has no frame time above zero and within an hour in '" + time.name() + "', read as "
                    + format.unit() + (stream.toString().isEmpty() ? "" : ", for " + stream));
        }
        if (candidates.size() > 1) {
            draft.warn(
                    Warning.Code.SEVERAL_STREAMS,
                    "The log has " + table.streams().count() + " streams. Took "
                            + Streams.describe(List.of(stream))
                            + "; --process picks another by name, id or swap chain: "
                            + Streams.describe(candidates.subList(1, candidates.size())) + ".");
        }
        explain(draft, stream, track);
        if (startsWithJunk) {
            draft.note("The first row is longer than the whole log, so it is no frame.");
        }
        draft.checkAgainst(table.clock(), "line");
        if (format.logsPresents() && !source.wantsDisplayed()) {
            draft.checkForGeneratedFrames();
        }
        String label = stream.toString();
        return draft.finish(
                source.name(), format.id(), time.name(), label.isEmpty() ? null : label, table.conditionsOf(stream));
    }

    private void explain(Draft draft, Streams.Stream stream, Track track) {
        for (String note : format.notes()) {
            draft.note(note);
        }
        if (format.time().holdsTimestamps()) {
            draft.note("Frame times are the differences between timestamps.");
        } else if (stream.rows() > track.size()) {
            draft.note("Left out " + Words.count(stream.rows() - track.size(), "frame")
                    + " that never reached the screen.");
        }
        if (table.head().numbers().hasDecimalComma()) {
            draft.note("Numbers have a decimal comma.");
        }
        if (source.options().process() != null && stream.toString().isEmpty()) {
            draft.note("The log names no process, so --process has no effect.");
        }
        if (frames > track.size()) {
            draft.note("Left out " + Words.count(frames - track.size(), "frame") + " of "
                    + Words.count(table.streams().count() - 1, "other stream") + ".");
        }
        for (String phrase : table.leftOut().describe(false)) {
            draft.note("Left out " + phrase + ".");
        }
        for (String phrase : table.leftOut().describe(true)) {
            draft.note("Left out " + phrase + ".");
            draft.damage("Skipped " + phrase + ".");
        }
    }

    private CaptureException withoutRows() {
        List<String> damage = table.leftOut().describe(true);
        if (damage.isEmpty()) {
            return source.noFrames("has a header but no frames; check that the tool was recording the game");
        }
        boolean mayHaveSplitNumbers = table.leftOut().count(LeftOut.Cause.TOO_WIDE) > 0
                && table.head().delimiter() == ',';
        return source.invalid("has only " + String.join(" and ", damage) + "; "
                + (mayHaveSplitNumbers
                        ? "if commas separate both cells and decimals, save it with semicolons or decimal points"
                        : "check --column and --decimal"));
    }
}

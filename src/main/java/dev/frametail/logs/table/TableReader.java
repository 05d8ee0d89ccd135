package dev.frametail.logs.table;

import dev.frametail.logs.Header;
import dev.frametail.logs.Lines;
import dev.frametail.logs.LiveLog;
import dev.frametail.logs.LogReader;
import dev.frametail.logs.Logs;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.logs.Words;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers a table's frames by swap chain, and makes a recording of the chosen one. */
public final class TableReader implements LogReader {
    /** Enough to show which cells are needed. */
    private static final int FIRST_LINES = 256;

    /** A log as short as this would not repay other threads, nor the memory for their blocks. */
    private static final int FIRST_BLOCKS = 8;

    private final Source source;
    private final Lines lines;
    private final FrameTable table;
    private final TableFormat format;
    private final Stints stints;
    private long frames;
    private @Nullable FrameColumns chosen;
    private @Nullable Unit clockUnit;

    public TableReader(Source source, Lines lines, TableLayout layout) {
        this.source = source;
        this.lines = lines;
        table = new FrameTable(source, lines, layout);
        format = layout.format();
        stints = new Stints(table.channels());
    }

    @Override
    public List<Recording> readAll() throws IOException {
        return List.of(read(FIRST_LINES, FIRST_BLOCKS));
    }

    /** Instead of the frames. */
    public ProgramAliases withAliases(Set<String> measured) throws IOException {
        return new ProgramAliases(lines, table.layout(), table.swapChains().applicationColumn(), measured);
    }

    public Logs.Clocked readClocked() throws IOException {
        return new Logs.Clocked(readAll().get(0), Objects.requireNonNull(chosen).clock());
    }

    /** Reads so many lines one by one, then so many blocks of lines on this thread, and the rest on all cores. */
    public Recording read(int firstLines, int firstBlocks) throws IOException {
        addFrames(firstLines / 2);
        table.watchWantedCells();
        if (addFrames(firstLines / 2)) {
            table.readAhead(firstBlocks);
            do {
                addAlikeFrames();
            } while (addFrames(1));
        }
        return recording();
    }

    /** Most lines go through here. Apart from the others, the JIT has little to compile for them and is soon done. */
    private void addAlikeFrames() {
        while (table.advanceIfAlike()) {
            if (table.hasFrame()) {
                addFrame();
            }
        }
    }

    /** False once the table has ended. */
    private boolean addFrames(int lineCount) throws IOException {
        for (int line = 0; line < lineCount; line++) {
            if (!table.advance()) {
                return false;
            }
            if (table.hasFrame()) {
                addFrame();
            }
        }
        return true;
    }

    @Override
    public void follow(Source source, LiveLog.Listener listener) throws IOException, InterruptedException {
        new GrowingTable(source, table, listener).follow(this, lines);
    }

    /** Keeps the frame that the table's cursor is on. */
    void addFrame() {
        FrameColumns columns = stints.next(table.chain());
        if (table.isRepeat() && columns.size() > 0) {
            columns.addRepeat(table.isGenerated(), table.channelValues());
            return;
        }
        source.requireRoomFor(++frames);
        String mark = table.mark();
        if (mark != null) {
            columns.mark(mark);
        }
        columns.add(table.interval(), table.clockValue(), table.isGenerated(), table.channelValues(), lines.number());
        if (table.isDropped()) {
            columns.countDropped();
        }
    }

    Recording recording() {
        if (table.swapChains().count() == 0) {
            throw withoutRows();
        }
        List<SwapChains.Chain> candidates = table.swapChains().candidates();
        Stints.Run run = stints.longest(candidates, table.swapChains());
        SwapChains.Chain stream = run.leader();
        FrameColumns columns = run.columns();
        chosen = columns;
        long rows = run.chains().stream().mapToLong(SwapChains.Chain::rows).sum();
        TimeColumn time = format.time();
        if (time.holdsTimestamps() && columns.backwardSteps() > 1 && columns.backwardSteps() >= columns.size() / 5) {
            throw source.invalid(
                    "the timestamps in '" + time.name() + "' do not rise (line " + columns.firstBackwardPlace()
                            + "); put the rows in order of time, or take them as intervals if they are frame times",
                    "values");
        }
        boolean startsWithJunk = format.mayStartWithJunk() && columns.rejectJunkStart(format.unit(), Unit.NS);
        int totals = time.holdsTimestamps() ? 0 : columns.rejectTotals();
        RecordingBuilder builder = new RecordingBuilder(columns, format.unit());
        if (builder.isEmpty()) {
            throw source.noFrames("has no frame time above zero and within an hour in '" + time.name() + "', read as "
                    + format.unit() + (stream.toString().isEmpty() ? "" : ", for " + stream));
        }
        List<SwapChains.Chain> others = candidates.stream()
                .filter(chain -> !run.chains().contains(chain))
                .toList();
        if (!others.isEmpty()) {
            builder.warn(new Warning(
                    Warning.Code.SEVERAL_STREAMS,
                    "The log has " + table.swapChains().count() + " streams. Took " + stream + " with "
                            + Words.count(rows, "row") + ".",
                    table.swapChains().choices(others)));
        }
        explain(builder, run, rows);
        if (startsWithJunk) {
            builder.note("The first row was timed from before the log began, so it is no frame.");
        }
        if (totals > 0) {
            builder.note("The table ends with the sum of its frame times: " + Words.count(totals, "row")
                    + " of totals, which count as no frame.");
        }
        builder.checkAgainst(table.clock(), "line");
        if (time.holdsTimestamps()) {
            builder.checkTimestampResolution();
        } else if (table.clock().column() == Header.ABSENT) {
            builder.checkForSortedRows();
        }
        clockUnit = builder.clockUnit();
        if (!source.wantsDisplayed()) {
            builder.checkForGeneratedFrames(source, format.hasDisplayedTimes());
        }
        String label = stream.toString();
        return builder.finish(
                source.name(), format.id(), time.name(), label.isEmpty() ? null : label, table.conditionsOf(stream));
    }

    /** Null unless {@link #recording} found a clock. */
    @Nullable
    Unit clockUnit() {
        return clockUnit;
    }

    private void explain(RecordingBuilder builder, Stints.Run run, long rows) {
        FrameColumns columns = run.columns();
        builder.explain(format);
        Optional.ofNullable(table.noteOnMarks()).ifPresent(builder::note);
        if (run.chains().size() > 1) {
            builder.note(
                    "The program drew on " + run.chains().size() + " swap chains in turn, which are read as one run.");
        }
        if (!format.time().holdsTimestamps() && rows > columns.size() + columns.repeats()) {
            builder.note("Left out " + Words.count(rows - columns.size() - columns.repeats(), "frame")
                    + " that never reached the screen.");
        }
        if (table.layout().numbers().hasDecimalComma()) {
            builder.note("Numbers have a decimal comma.");
        }
        if (source.options().process() != null && run.leader().toString().isEmpty()) {
            builder.note("The log names no process, so choosing one has no effect.");
        }
        if (frames > columns.size()) {
            builder.note("Left out " + Words.count(frames - columns.size(), "frame") + " of "
                    + Words.count(table.swapChains().count() - run.chains().size(), "other stream") + ".");
        }
        for (String phrase : table.leftOut().describe(false)) {
            builder.note("Left out " + phrase + ".");
        }
        for (String phrase : table.leftOut().describe(true)) {
            builder.note("Left out " + phrase + ".");
            builder.damage("Skipped " + phrase + ".");
        }
    }

    private BadInputException withoutRows() {
        List<String> damage = table.leftOut().describe(true);
        if (damage.isEmpty()) {
            return source.noFrames("has a header but no frames; check that the tool was recording the game");
        }
        boolean mayHaveSplitNumbers = table.leftOut().count(LeftOut.Cause.TOO_WIDE) > 0
                && table.layout().delimiter() == ',';
        return source.invalid(
                "has only " + String.join(" and ", damage) + "; "
                        + (mayHaveSplitNumbers
                                ? "if commas separate both cells and decimals, save it with semicolons or decimal points"
                                : "check the column and the decimal mark"),
                "column",
                "decimal");
    }
}

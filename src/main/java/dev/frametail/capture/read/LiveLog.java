package dev.frametail.capture.read;

import dev.frametail.capture.Capture;
import dev.frametail.capture.CaptureException;
import dev.frametail.capture.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads a log while it is written. The first stretch, which lasts until the reading has caught up with the writer, is
 * read as a whole log would be and settles the stream and the unit. Each later row is handed on once its line is whole.
 */
public final class LiveLog {
    private static final int LONGEST_STRETCH_FRAMES = 1_000_000;
    private static final int LINES_BEFORE_NOTE = 300;

    /** A swap chain that gives this many frames while the chosen one gives none has taken its place. */
    private static final int FRAMES_TO_TAKE_OVER = 300;

    private final Source source;
    private final FrameTable table;
    private final Listener listener;
    private final List<Frame> fresh = new ArrayList<>();

    public interface Listener {
        /** The frames of the first stretch, and how the log is read. */
        void begin(Capture stretch) throws InterruptedException;

        /** A later interval, valid or not. */
        void interval(double ms) throws InterruptedException;

        void note(String sentence);
    }

    private record Frame(Streams.Stream stream, double interval) {}

    private LiveLog(Source source, FrameTable table, Listener listener) {
        this.source = source;
        this.table = table;
        this.listener = listener;
    }

    /**
     * Reads to the end of a log.
     *
     * @param in blocks until there is more. It throws {@link java.io.InterruptedIOException} to end the log where its
     *     writer has not; an unended last line is then left out, and what is wrong with a log so cut is only noted
     */
    public static void read(String name, InputStream in, ReadOptions options, long maxBytes, Listener listener)
            throws IOException, InterruptedException {
        Source source = new Source(name, options, Logs.DEFAULT_MOST_FRAMES);
        Arrival arrival = new Arrival(in);
        try (PushbackInputStream text = Decoding.toUtf8(source, arrival, maxBytes)) {
            if (Decoding.startsJson(text)) {
                listener.begin(onlyRun(source, CapFrameXJson.read(source, text)));
                arrival.transferTo(OutputStream.nullOutputStream());
            } else {
                Lines lines = new Lines(text, arrival);
                new LiveLog(source, FrameTable.open(source, lines), listener).readTable(lines);
            }
        } catch (CaptureException e) {
            if (!arrival.isCutShort()) {
                throw e;
            }
            listener.note(String.valueOf(e.getMessage()));
        }
    }

    private static Capture onlyRun(Source source, List<Capture> runs) {
        if (runs.size() > 1) {
            throw source.invalid("holds " + runs.size() + " runs; give it as a file, without --follow");
        }
        return runs.get(0);
    }

    private void readTable(Lines lines) throws IOException, InterruptedException {
        Capture stretch = readStretch(lines);
        List<String> knownDamage = table.leftOut().describe(true);
        listener.begin(stretch);
        readRest(table.streams().candidates().get(0), table.head().format().unit());
        for (String phrase : table.leftOut().describe(true)) {
            if (!knownDamage.contains(phrase)) {
                listener.note("Skipped " + phrase + ".");
            }
        }
    }

    /** The desktop draws before the game does, so its frames alone do not end the stretch early. */
    private Capture readStretch(Lines lines) throws IOException {
        TableCollector collector = new TableCollector(source, table);
        FrameTable.Listener wanted = (stream, interval, clock, isGenerated, line) -> {
            if (table.streams().allows(stream)) {
                collector.frame(stream, interval, clock, isGenerated, line);
                fresh.add(new Frame(stream, interval));
            }
        };
        int frames = 0;
        boolean hasGame = false;
        String process = source.options().process();
        while (frames < LONGEST_STRETCH_FRAMES
                && !(hasGame && frames > 2 && lines.hasPaused())
                && table.advance(wanted)) {
            source.requireRoomFor(collector.frames());
            for (Frame frame : fresh) {
                if (frame.interval() > 0) {
                    frames++;
                    hasGame |= !frame.stream().isCompositor() || process != null;
                }
            }
            fresh.clear();
            if (!hasGame && lines.number() == LINES_BEFORE_NOTE) {
                listener.note(
                        "No frames of " + (process == null ? "a game" : "'" + Words.brief(process) + "'") + " yet.");
            }
        }
        return collector.capture();
    }

    /** A game makes a new swap chain when its display mode changes, and a new process when it is restarted. */
    private void readRest(Streams.Stream first, Unit unit) throws IOException, InterruptedException {
        Streams.Stream chosen = first;
        Map<Streams.Stream, List<Double>> rivals = new HashMap<>();
        FrameTable.Listener all =
                (stream, interval, clock, isGenerated, line) -> fresh.add(new Frame(stream, interval));
        while (table.advance(all)) {
            for (Frame frame : fresh) {
                Streams.Stream stream = frame.stream();
                if (stream.index == chosen.index) {
                    rivals.clear();
                    listener.interval(unit.toMs(frame.interval()));
                } else if (stream.application().equals(chosen.application())
                        && table.streams().allows(stream)) {
                    List<Double> held = rivals.computeIfAbsent(stream, rival -> new ArrayList<>());
                    held.add(frame.interval());
                    if (held.size() == FRAMES_TO_TAKE_OVER) {
                        listener.note(chosen + " has stopped; going on with " + stream + ".");
                        chosen = stream;
                        rivals.clear();
                        for (double interval : held) {
                            listener.interval(unit.toMs(interval));
                        }
                    }
                }
            }
            fresh.clear();
        }
    }
}

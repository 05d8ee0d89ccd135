package dev.frametail.cli;

import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.client.RunLink;
import dev.frametail.client.RunStream;
import dev.frametail.recording.Recording;
import dev.frametail.report.Measure;
import dev.frametail.report.Wording;
import dev.frametail.stats.Stats;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What a person sees of a stream: one line of figures that a terminal redraws, or else a plain line now and then. */
final class StreamDisplay implements RunStream.Listener {
    private static final long PLAIN_LINE_NANOS = 2_000_000_000L;
    private static final String CLEAR_LINE = "\r\u001b[K";

    /** A line that wrapped could not be redrawn. */
    private static final String WITHOUT_WRAPPING = "\u001b[?7l%s\u001b[?7h";

    private final PrintWriter out;
    private final boolean isTerminal;
    private final LongSupplier nanoClock;
    private long nextLineNanos;
    private long framesShown;
    private boolean isDrawn;
    private boolean isLost;

    StreamDisplay(PrintWriter out, boolean isTerminal, LongSupplier nanoClock) {
        this.out = out;
        this.isTerminal = isTerminal;
        this.nanoClock = nanoClock;
        nextLineNanos = nanoClock.getAsLong();
    }

    synchronized void started(RunLink link) {
        note("Watch the run at " + link);
        out.println(QrCodes.draw(link.toString(), isTerminal));
        out.flush();
        if (link.server().isLoopback()) {
            note("Only this machine can open that link. For a phone, give --server the server's network address.");
        }
    }

    synchronized void reading(Recording capture, boolean isFirstStretch) {
        Recording.Reading reading = capture.reading();
        note(capture.name() + ": " + capture.format() + ", " + reading.column() + " in " + reading.unit()
                + (reading.stream() == null ? "" : ", of " + reading.stream())
                + (isFirstStretch
                        ? ", judging by the first " + Wording.count(capture.samplesNanos().length) + " frames."
                        : "."));
        reading.notes().forEach(this::note);
        capture.warnings().forEach(warning -> note("Warning: " + warning.message()));
        Remedies.otherWays(capture).forEach(this::note);
    }

    synchronized void note(String sentence) {
        clear();
        out.println(Wording.printable(sentence));
        out.flush();
    }

    @Override
    public synchronized void figures(Stats stats) {
        if (isLost) {
            isLost = false;
            note("Resumed.");
        }
        if (isTerminal && stats.frames() > 0) {
            out.print(CLEAR_LINE + WITHOUT_WRAPPING.formatted(line(stats)));
            out.flush();
            isDrawn = true;
        } else if (stats.frames() != framesShown && nanoClock.getAsLong() - nextLineNanos >= 0) {
            note(line(stats));
            framesShown = stats.frames();
            nextLineNanos = nanoClock.getAsLong() + PLAIN_LINE_NANOS;
        }
    }

    @Override
    public synchronized void lost(String cause) {
        isLost = true;
        note("Lost the server (" + cause + "). Keeping the frames, and trying again.");
    }

    synchronized void finished(Stats stats) {
        note("Finished: " + line(stats));
        framesShown = 0;
    }

    synchronized void clear() {
        if (isDrawn) {
            out.print(CLEAR_LINE);
            out.flush();
            isDrawn = false;
        }
    }

    private static String line(Stats stats) {
        if (stats.frames() == 0) {
            return "no frames";
        }
        return Wording.count(stats.frames()) + (stats.frames() == 1 ? " frame, " : " frames, ")
                + figure(stats.averageFps()) + " FPS, " + low(stats, Figure.LOW_1_FPS, Low.MEAN_OF_SLOWEST) + ", "
                + low(stats, Figure.LOW_1_FPS, Low.PERCENTILE) + ", worst " + figure(stats.worstMs()) + " ms, hitches "
                + stats.hitches() + ", " + low(stats, Figure.LOW_01_FPS, Low.MEAN_OF_SLOWEST);
    }

    private static String low(Stats stats, Figure figure, Low low) {
        Measure measure = new Measure(figure, low);
        return measure.name() + " " + figure(measure.of(stats));
    }

    private static String figure(@Nullable Double value) {
        return value == null ? "-" : String.format(Locale.ROOT, "%.1f", value);
    }
}

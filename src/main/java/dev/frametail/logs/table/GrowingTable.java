package dev.frametail.logs.table;

import dev.frametail.logs.Lines;
import dev.frametail.logs.LiveLog;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.logs.Words;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Follows a table while it is written. The first stretch, which lasts until the reading has caught up with the writer,
 * is read as a whole log would be and settles the stream and the unit. Each later row is handed on once it is whole.
 */
final class GrowingTable {
    private static final int LONGEST_STRETCH_FRAMES = 1_000_000;
    private static final int LINES_BEFORE_NOTE = 300;

    private final Source source;
    private final FrameTable table;
    private final LiveLog.Listener listener;

    private boolean hasRepeats;
    /** Null unless the first stretch was of spot samples. */
    private @Nullable Unit sampleClockUnit;

    private @Nullable Unit clockUnit;
    private double lastClock = Double.NaN;
    private double lastMs;
    private double lastSampleClock = Double.NaN;

    private record Frame(double ms, Map<Channel, Float> channels) {}

    GrowingTable(Source source, FrameTable table, LiveLog.Listener listener) {
        this.source = source;
        this.table = table;
        this.listener = listener;
    }

    void follow(TableReader stretch, Lines lines) throws IOException, InterruptedException {
        Recording first = readStretch(stretch, lines);
        clockUnit = stretch.clockUnit();
        sampleClockUnit = first.frames().sampledAtNanos() == null ? null : clockUnit;
        List<String> knownDamage = table.leftOut().describe(true);
        listener.begin(first);
        readRest(table.swapChains().candidates().get(0), table.layout().format().unit());
        Optional.ofNullable(table.noteOnMarks()).ifPresent(listener::note);
        for (String phrase : table.leftOut().describe(true)) {
            if (!knownDamage.contains(phrase)) {
                listener.note("Skipped " + phrase + ".");
            }
        }
    }

    /** The desktop draws before the game does, so its frames alone do not end the stretch early. */
    private Recording readStretch(TableReader stretch, Lines lines) throws IOException {
        int frames = 0;
        boolean hasGame = false;
        String process = source.options().process();
        while (frames < LONGEST_STRETCH_FRAMES && !(hasGame && frames > 2 && lines.hasPaused()) && table.advance()) {
            if (table.hasFrame() && table.swapChains().allows(table.chain())) {
                stretch.addFrame();
                if (table.interval() > 0) {
                    frames++;
                    lastSampleClock = table.clockValue();
                    hasGame |= !table.chain().isCompositor() || process != null;
                }
            }
            if (!hasGame && lines.number() == LINES_BEFORE_NOTE) {
                listener.note(
                        "No frames of " + (process == null ? "a game" : "'" + Words.brief(process) + "'") + " yet.");
            }
        }
        return stretch.recording();
    }

    /** A game makes a new swap chain when its display mode changes, and a new process when it is restarted. */
    private void readRest(SwapChains.Chain first, Unit unit) throws IOException, InterruptedException {
        SwapChains.Chain chosen = first;
        Map<SwapChains.Chain, List<Frame>> rivals = new HashMap<>();
        while (table.advance()) {
            hasRepeats |= table.hasFrame() && table.isRepeat();
            if (!table.hasFrame() || table.isRepeat()) {
                continue;
            }
            SwapChains.Chain chain = table.chain();
            if (chain.index == chosen.index) {
                rivals.clear();
                noteFreeze(unit);
                Optional.ofNullable(table.mark()).ifPresent(listener::mark);
                listener.frame(unit.toMs(table.interval()), withSampleStep(channels()));
            } else if (chain.application().equals(chosen.application())
                    && table.swapChains().allows(chain)) {
                List<Frame> held = rivals.computeIfAbsent(chain, rival -> new ArrayList<>());
                held.add(new Frame(unit.toMs(table.interval()), channels()));
                if (held.size() == Stints.FRAMES_TO_TAKE_OVER) {
                    listener.note(chosen + " has stopped; going on with " + chain + ".");
                    chosen = chain;
                    lastClock = Double.NaN;
                    lastSampleClock = table.clockValue();
                    rivals.clear();
                    for (Frame frame : held) {
                        listener.frame(frame.ms(), frame.channels());
                    }
                }
            }
        }
    }

    /** A clock of whole seconds stands still and then leaps, which is no freeze. */
    private void noteFreeze(Unit unit) {
        double ms = unit.toMs(table.interval());
        double stepMs = clockUnit == null ? Double.NaN : clockUnit.toMs(table.clockValue() - lastClock);
        if (sampleClockUnit == null && Freezes.exceeds(stepMs, lastMs, ms)) {
            listener.note(String.format(
                    Locale.ROOT,
                    "The log's clock shows %.0f ms where the frame time is %.0f ms. No figure counts the rest.",
                    stepMs,
                    ms));
        }
        lastClock = table.clockValue();
        lastMs = stepMs == 0 ? Double.NaN : ms;
    }

    /** Adds it whichever channels were asked for, since spot samples would otherwise pass for frames. */
    private Map<Channel, Float> withSampleStep(Map<Channel, Float> channels) {
        double clock = table.clockValue();
        if (sampleClockUnit != null && table.interval() > 0 && Double.isFinite(clock)) {
            channels.put(Channel.SAMPLE_STEP, (float) sampleClockUnit.toMs(Math.max(0, clock - lastSampleClock)));
            lastSampleClock = clock;
        }
        return channels;
    }

    private Map<Channel, Float> channels() {
        Map<Channel, Float> channels = new TreeMap<>();
        float[] values = table.channelValues();
        for (int i = 0; i < values.length; i++) {
            if (!Float.isNaN(values[i])) {
                channels.putIfAbsent(table.channels().entries().get(i).channel(), values[i]);
            }
        }
        if (hasRepeats) {
            // These would need the present's later rows, which have not been written yet.
            channels.keySet().removeAll(List.of(Channel.GENERATED, Channel.DISPLAYED));
        }
        return channels;
    }
}

package dev.frametail.cli;

import dev.frametail.client.RunStream;
import dev.frametail.logs.LiveLog;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Mark;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Sensor;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Rules;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Hands what is read of a log to a run. */
final class Relay implements LiveLog.Listener {
    private static final int ROWS_AT_ONCE = 4096;

    private final RunStream run;
    private final StreamDisplay display;
    private final boolean sharesNames;
    /** Tools write zeros for what they do not measure, so a followed log's channel is sent only once it has said more. */
    private final Set<Channel> measured = new TreeSet<>();

    private boolean hasFrames;
    private long rowsSent;

    Relay(RunStream run, StreamDisplay display, boolean sharesNames) {
        this.sharesNames = sharesNames;
        this.run = run;
        this.display = display;
    }

    /** Rejected rows go too, each in its place. A sensor's reading goes with the frame during which it was taken. */
    void send(Recording capture) throws InterruptedException {
        hasFrames = true;
        Recording recording = capture;
        Frames frames = recording.frames();
        List<Sensor> sensors = recording.sensors();
        measured.clear();
        measured.addAll(frames.channels().keySet());
        sensors.forEach(sensor -> measured.add(sensor.channel()));
        boolean areSpotSamples = frames.sampledAtNanos() != null;
        for (Mark mark : recording.marks()) {
            run.mark(new Mark(Math.toIntExact(rowsSent + mark.row()), mark.text(), mark.longFrameMs()));
        }
        if (rowsSent == 0) {
            attachEvidenceOf(recording);
        }
        rowsSent += frames.rows();
        long[] endNanos = sensors.isEmpty() ? new long[0] : frames.endNanos();
        int[] nextReadings = new int[sensors.size()];
        Map<Channel, Float> values = new TreeMap<>();
        int row = 0;
        int sample = 0;
        while (row < frames.rows()) {
            for (long nanos : frames.intervalsNanos(row, Math.min(frames.rows(), row + ROWS_AT_ONCE))) {
                values.clear();
                for (Map.Entry<Channel, float[]> channel : frames.channels().entrySet()) {
                    values.put(channel.getKey(), channel.getValue()[row]);
                }
                boolean isSample = frames.rules().keeps(nanos);
                if (isSample && areSpotSamples) {
                    long stepNanos = frames.startNanos(sample + 1) - frames.startNanos(sample);
                    values.put(Channel.SAMPLE_STEP, (float) Nanos.toMs((double) stepNanos));
                }
                if (isSample && !sensors.isEmpty()) {
                    takeReadings(sensors, nextReadings, endNanos[sample], values);
                }
                sample += isSample ? 1 : 0;
                // The stream has capture rules, which would take the pause of a live run's recording for a frame.
                boolean isPause = !isSample && Rules.CAPTURE.keeps(nanos);
                run.add(isPause ? 0 : Nanos.toMs((double) nanos), values);
                row++;
            }
        }
    }

    private static void takeReadings(List<Sensor> sensors, int[] next, long untilNanos, Map<Channel, Float> values) {
        for (int i = 0; i < next.length; i++) {
            Sensor sensor = sensors.get(i);
            while (next[i] < sensor.values().length && sensor.atNanos()[next[i]] <= untilNanos) {
                values.put(sensor.channel(), sensor.values()[next[i]++]);
            }
        }
    }

    /** Other programs' names stay on this machine unless the user shares them. */
    void attachEvidenceOf(Recording recording) {
        boolean keepsNames = sharesNames || run.link().server().isLoopback();
        run.attach(keepsNames ? recording.system() : recording.system().withoutProgramNames());
    }

    long rowsSent() {
        return rowsSent;
    }

    boolean hasFrames() {
        return hasFrames;
    }

    @Override
    public void begin(Recording stretch) throws InterruptedException {
        display.reading(stretch, true);
        send(stretch);
    }

    @Override
    public void interval(double ms) throws InterruptedException {
        frame(ms, Map.of());
    }

    @Override
    public void frame(double ms, Map<Channel, Float> channels) throws InterruptedException {
        Map<Channel, Float> values = new TreeMap<>();
        channels.forEach((channel, value) -> {
            if (measured.contains(channel) || channel.isMeasuredIn(new float[] {value})) {
                measured.add(channel);
                values.put(channel, value);
            }
        });
        rowsSent++;
        run.add(Double.isFinite(ms) ? ms : 0, values);
    }

    @Override
    public void mark(String name) {
        run.mark(new Mark(Math.toIntExact(rowsSent), name, null));
    }

    @Override
    public void note(String sentence) {
        display.note(sentence);
    }
}

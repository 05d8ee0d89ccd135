package dev.frametail.logs;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Rows;
import dev.frametail.recording.Sensor;
import dev.frametail.stats.Rules;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes Frametail's own recording file, which {@link RecordingFormat} reads and docs/log-formats.md describes. It is
 * made in parts, so that a run of any length can be sent without being in memory: the {@link #head}, each
 * {@link #sensor}, the {@link #columns}, any number of {@link #rows}, and the {@link #end}.
 */
public final class RecordingFile {
    static final String KEY = "frametailRecording";
    static final int VERSION = 1;
    static final String INTERVAL = "intervalNanos";
    static final String CLOCK_STEP = "clockStepNanos";
    static final ObjectMapper JSON = new ObjectMapper().enable(SerializationFeature.WRITE_ENUMS_USING_TO_STRING);
    private static final int ROWS_AT_ONCE = 10_000;

    private final boolean isSampled;
    private final List<Channel> channels;
    private String separator = "\n";

    public RecordingFile(boolean isSampled, List<Channel> channels) {
        this.isSampled = isSampled;
        this.channels = channels;
    }

    public static void write(Recording recording, Writer out) throws IOException {
        Frames frames = recording.frames();
        RecordingFile file = new RecordingFile(
                frames.sampledAtNanos() != null, List.copyOf(frames.channels().keySet()));
        out.write(file.head(recording, frames.rules()));
        for (Sensor sensor : recording.sensors()) {
            out.write(file.sensor(sensor));
        }
        out.write(file.columns());
        for (int row = 0; row < frames.rows(); row += ROWS_AT_ONCE) {
            out.write(file.rows(Rows.of(frames, row, Math.min(frames.rows(), row + ROWS_AT_ONCE))));
        }
        out.write(file.end());
    }

    /** All but the recording's frames and sensors. */
    public String head(Recording recording, Rules rules) {
        ObjectNode run = JSON.createObjectNode()
                .put("format", recording.format())
                .put("rules", rules.toString())
                .<ObjectNode>set("reading", JSON.valueToTree(recording.reading()))
                .<ObjectNode>set("conditions", JSON.valueToTree(recording.conditions()))
                .<ObjectNode>set("warnings", JSON.valueToTree(recording.warnings()))
                .set("marks", JSON.valueToTree(recording.marks()));
        String system = recording.system().isPresent() ? ",\n\"system\":" + EvidenceJson.write(recording.system()) : "";
        return "{\"" + KEY + "\":" + VERSION + ",\n\"run\":" + run + system + ",\n\"sensors\":[";
    }

    public String sensor(Sensor sensor) {
        StringBuilder text = nextItem(new StringBuilder())
                .append("{\"channel\":\"" + sensor.channel().key() + "\",\"source\":")
                .append(JSON.getNodeFactory().textNode(sensor.source()))
                .append(",\"readings\":[");
        for (int i = 0; i < sensor.values().length; i++) {
            text.append(i == 0 ? "[" : ",[").append(sensor.atNanos()[i]);
            append(text, sensor.values()[i]).append(']');
        }
        return text.append("]}").toString();
    }

    public String columns() {
        List<String> names = new ArrayList<>(isSampled ? List.of(INTERVAL, CLOCK_STEP) : List.of(INTERVAL));
        channels.forEach(channel -> names.add(channel.key()));
        separator = "\n";
        return "],\n\"columns\":" + JSON.valueToTree(names) + ",\n\"rows\":[";
    }

    public String rows(Rows rows) {
        long[] clockSteps = rows.clockStepsNanos();
        float[][] columns = channels.stream().map(rows.channels()::get).toArray(float[][]::new);
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < rows.count(); row++) {
            nextItem(text).append('[').append(rows.intervalsNanos()[row]);
            if (clockSteps != null) {
                text.append(',').append(clockSteps[row]);
            }
            for (float[] values : columns) {
                append(text, values == null ? Float.NaN : values[row]);
            }
            text.append(']');
        }
        return text.toString();
    }

    public String end() {
        return "]}\n";
    }

    private StringBuilder nextItem(StringBuilder text) {
        text.append(separator);
        separator = ",\n";
        return text;
    }

    private static StringBuilder append(StringBuilder text, float value) {
        return Float.isFinite(value) ? text.append(',').append(value) : text.append(",null");
    }
}

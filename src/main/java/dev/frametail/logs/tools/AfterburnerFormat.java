package dev.frametail.logs.tools;

import dev.frametail.logs.Conditions;
import dev.frametail.logs.Header;
import dev.frametail.logs.Lines;
import dev.frametail.logs.LiveLog;
import dev.frametail.logs.LogReader;
import dev.frametail.logs.LogStart;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.logs.table.Row;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Sensor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * MSI Afterburner's hardware log, which has sensors and no frames. A line starts with its kind and a time. Afterburner
 * appends to the file, so it holds a run for each time that logging was switched on.
 */
public final class AfterburnerFormat implements LogReader {
    private static final String TITLE = "Hardware monitoring log";
    private static final int MOST_RUNS = 1000;

    private final Source source;
    private final Lines lines;
    private final Row row;

    private AfterburnerFormat(LogStart start) {
        source = start.source();
        lines = start.lines();
        // A spreadsheet may have changed the delimiter, which is the first thing after the line's kind.
        int delimiter = lines.text()
                .chars()
                .filter(c -> ",;\t|".indexOf(c) >= 0)
                .findFirst()
                .orElse(',');
        row = new Row(lines, (char) delimiter, start.numbers());
    }

    /** Only a caller that asks for the frame rate's sensor is ready for a recording without frames. */
    public static @Nullable LogReader open(LogStart start) {
        if (start.isJson() || !start.lines().text().contains(TITLE)) {
            return null;
        }
        if (!start.source().channels().contains(Channel.FRAME_RATE)) {
            throw noFrames(start.source());
        }
        return new AfterburnerFormat(start);
    }

    private static BadInputException noFrames(Source source) {
        return source.noFrames("is an Afterburner hardware log, which has a reading a second and no frames;"
                + " 'frametail explain' reads its sensors, and PresentMon, CapFrameX or FrameView record frames");
    }

    @Override
    public void follow(Source source, LiveLog.Listener listener) {
        throw noFrames(source);
    }

    @Override
    public List<Recording> readAll() throws IOException {
        List<AfterburnerSensors> runs = new ArrayList<>();
        AfterburnerSensors run = null;
        long readings = 0;
        while (lines.next()) {
            if (lines.isTooLong()) {
                continue;
            }
            row.split();
            // A spreadsheet saves the kind 02 as 2.
            double kind = row.number(0);
            if (kind == 2) {
                if (runs.size() == MOST_RUNS) {
                    throw source.tooLarge("holds more than " + MOST_RUNS + " runs");
                }
                run = new AfterburnerSensors(Header.of(row.texts()), source.channels());
                runs.add(run);
            } else if (run != null && kind == 3) {
                run.readUnit(row);
            } else if (run != null && kind == 80) {
                source.requireRoomFor(++readings);
                run.readValues(row);
            }
        }
        return recordings(runs.stream()
                .map(AfterburnerSensors::sensors)
                .filter(sensors -> !sensors.isEmpty())
                .toList());
    }

    private List<Recording> recordings(List<List<Sensor>> runs) {
        if (runs.isEmpty()) {
            throw source.noFrames("is an Afterburner hardware log with no readings of the frame rate, GPU or CPU");
        }
        return IntStream.range(0, runs.size())
                .mapToObj(index -> new Recording(
                        source.name() + (runs.size() == 1 ? "" : ", run " + (index + 1)),
                        "afterburner",
                        Frames.NONE,
                        runs.get(index),
                        List.of(),
                        new Recording.Reading("Framerate", Unit.FPS.toString(), null, List.of()),
                        new Conditions("Afterburner").byKey(),
                        List.of()))
                .toList();
    }
}

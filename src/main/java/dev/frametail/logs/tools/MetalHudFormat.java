package dev.frametail.logs.tools;

import dev.frametail.logs.Column;
import dev.frametail.logs.Conditions;
import dev.frametail.logs.Header;
import dev.frametail.logs.Lines;
import dev.frametail.logs.LogReader;
import dev.frametail.logs.LogStart;
import dev.frametail.logs.Numbers;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.logs.Words;
import dev.frametail.logs.table.ChannelColumns;
import dev.frametail.logs.table.FrameColumns;
import dev.frametail.logs.table.LeftOut;
import dev.frametail.logs.table.RecordingBuilder;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Choice;
import dev.frametail.recording.Condition;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The log of Apple's Metal Performance HUD, among whatever else a game prints. About once a second it writes
 * {@code metal-HUD:}, a frame number, two figures of memory, and then the present interval and the GPU time of each
 * frame, in ms. Some versions of macOS write two such pairs for each frame, which only the frame numbers show.
 */
public final class MetalHudFormat implements LogReader {
    private static final String MARK = "metal-HUD:";
    private static final int FIELDS_BEFORE_FRAMES = 3;
    private static final int MOST_PROCESSES = 100;

    /** As NSLog and {@code log stream --style compact} begin a line: {@code Game[42:1a2b]}. */
    private static final Pattern WRITER =
            Pattern.compile("(?:[\\d:.+-]++ +){0,2}+(?:(?:Df|Db|I) +)?(.{1,100}?)\\[(\\d{1,9})[:\\]]");

    private final Source source;
    private final Lines lines;
    private final Numbers numbers;
    private final Map<String, Program> programs = new LinkedHashMap<>();
    private long values;
    private boolean hasPrivateLines;

    private record Line(long place, double frameNumber, int firstValue, int pairs) {}

    private record Program(String name, String id, List<Line> lines, Column values, LeftOut leftOut) {
        String label() {
            return name + " (process " + id + ")";
        }
    }

    private MetalHudFormat(LogStart start) {
        source = start.source();
        lines = start.lines();
        numbers = start.numbers();
    }

    /** The HUD announces itself before its first line, which may come long after the game's own first lines. */
    public static @Nullable LogReader open(LogStart start) {
        String line = start.isJson() ? "" : start.lines().text();
        return line.contains(MARK) || line.contains("[libMTLHud]") ? new MetalHudFormat(start) : null;
    }

    @Override
    public List<Recording> readAll() throws IOException {
        if (source.wantsDisplayed()) {
            throw source.invalid("has only one timing, that of the presents", "timing");
        }
        do {
            String line = lines.isTooLong() ? "" : lines.text();
            if (line.contains(MARK)) {
                take(line);
            }
        } while (lines.next());
        List<Program> busiestFirst = programs.values().stream()
                .filter(program -> program.values().size() > 0)
                .sorted(Comparator.comparingInt(program -> -program.values().size()))
                .toList();
        if (busiestFirst.isEmpty()) {
            throw source.noFrames("is a Metal HUD log "
                    + (hasPrivateLines
                            ? "from the system's log, which hides the frames as <private>"
                            : "with no frames")
                    + "; start the game from Terminal with MTL_HUD_LOG_ENABLED=1, and keep what it prints");
        }
        String wanted = source.options().process();
        List<Program> allowed = busiestFirst.stream()
                .filter(program -> wanted == null
                        || program.id().isEmpty()
                        || wanted.equals(program.id())
                        || wanted.equalsIgnoreCase(program.name()))
                .toList();
        if (allowed.isEmpty()) {
            throw source.invalid("has no frames of that process", "process").offering(choices(busiestFirst));
        }
        return List.of(recording(allowed.get(0), allowed.subList(1, allowed.size())));
    }

    private void take(String line) {
        Matcher writer = WRITER.matcher(line).region(0, line.indexOf(MARK));
        boolean isNamed = writer.lookingAt();
        Program program = programs.computeIfAbsent(
                isNamed ? writer.group(2) : "",
                id -> new Program(
                        isNamed ? Words.brief(writer.group(1)) : "",
                        id,
                        new ArrayList<>(),
                        new Column(),
                        new LeftOut()));
        if (programs.size() > MOST_PROCESSES) {
            throw source.tooLarge("has the lines of more than " + MOST_PROCESSES + " processes");
        }
        // A spreadsheet may have quoted the cells, padded the row, or changed the delimiter and the decimal mark.
        String list = line.substring(line.indexOf(MARK) + MARK.length())
                .replace("\"", "")
                .strip();
        List<String> cells = Arrays.stream(list.split(list.matches(".*[;\t|].*") ? "[;\t|]" : ",", 0))
                .map(String::strip)
                .toList();
        double[] fields = cells.stream().mapToDouble(numbers::parse).toArray();
        hasPrivateLines |= list.contains("<private>");
        int count = fields.length - FIELDS_BEFORE_FRAMES;
        if (count < 0 || count % 2 != 0 || Arrays.stream(fields).anyMatch(Double::isNaN)) {
            program.leftOut().add(lines.isEnded() ? LeftOut.Cause.UNREADABLE : LeftOut.Cause.CUT_OFF, lines.number());
            return;
        }
        values += Math.max(2, count);
        source.requireRoomFor(values / 2);
        program.lines().add(new Line(lines.number(), fields[0], program.values().size(), count / 2));
        Arrays.stream(fields).skip(FIELDS_BEFORE_FRAMES).forEach(program.values()::add);
    }

    /** Whether the frame number is that of a line's first frame or its last, it rises by about a line's frames. */
    private static int pairsPerFrame(List<Line> lines) {
        double[] ratios = IntStream.range(1, lines.size())
                .mapToDouble(i -> lines.get(i).pairs()
                        / (lines.get(i).frameNumber() - lines.get(i - 1).frameNumber()))
                .filter(ratio -> ratio > 0 && Double.isFinite(ratio))
                .sorted()
                .toArray();
        return ratios.length > 0 && Math.round(ratios[ratios.length / 2]) == 2 ? 2 : 1;
    }

    private Recording recording(Program program, List<Program> others) {
        int stride = pairsPerFrame(program.lines());
        ChannelColumns channels = new ChannelColumns(Header.of(List.of("GPU time")), source.channels())
                .nonZero(Channel.ENGINE_GPU, "GPU time");
        FrameColumns columns = new FrameColumns(channels);
        float[] gpuMs = new float[channels.entries().size()];
        double missing = 0;
        Line before = null;
        for (Line line : program.lines()) {
            if (before != null && line.frameNumber() == before.frameNumber() && line.pairs() == before.pairs()) {
                // Both the game's output and the system's log were kept.
                continue;
            }
            if (before != null) {
                missing += Math.max(
                        0,
                        line.frameNumber()
                                - before.frameNumber()
                                - Math.max(line.pairs(), before.pairs()) / (double) stride
                                - 2);
            }
            for (int pair = 0; pair < line.pairs(); pair += stride) {
                int at = line.firstValue() + 2 * pair;
                Arrays.fill(
                        gpuMs,
                        Channel.ENGINE_GPU.cleaned(
                                ChannelColumns.nonZero(program.values().get(at + 1))));
                columns.add(program.values().get(at), Double.NaN, false, gpuMs, line.place());
            }
            before = line;
        }
        RecordingBuilder builder = new RecordingBuilder(columns, Unit.MS);
        if (builder.isEmpty()) {
            throw source.noFrames("is a Metal HUD log with no interval above zero");
        }
        if (stride > 1) {
            builder.note("The frame numbers show two pairs of values for each frame. The first of each is taken.");
        }
        if (missing > 0) {
            builder.warn(
                    Warning.Code.FRAME_COUNT,
                    "The frame numbers show that about " + Math.round(missing) + " frames are missing from the log.");
        }
        program.leftOut().describe(true).forEach(phrase -> builder.damage("Skipped " + phrase + "."));
        if (!others.isEmpty()) {
            builder.warn(new Warning(
                    Warning.Code.SEVERAL_STREAMS,
                    "The log has " + (others.size() + 1) + " streams. Took " + program.label() + ".",
                    choices(others)));
        }
        return builder.finish(
                source.name(),
                "metal-hud",
                "present interval",
                program.id().isEmpty() ? null : program.label(),
                new Conditions("Metal HUD").with(Condition.APPLICATION, program.name()));
    }

    private static List<Choice> choices(List<Program> programs) {
        return programs.stream()
                .filter(program -> !program.id().isEmpty())
                .map(program -> Choice.of(program.label(), "process", program.id()))
                .toList();
    }
}

package dev.frametail.logs.android;

import dev.frametail.logs.Conditions;
import dev.frametail.logs.Header;
import dev.frametail.logs.LogReader;
import dev.frametail.logs.LogStart;
import dev.frametail.logs.Unit;
import dev.frametail.logs.Words;
import dev.frametail.logs.trace.TraceFrame;
import dev.frametail.logs.trace.TraceRecording;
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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code dumpsys gfxinfo PACKAGE framestats}: among much other text, a table of frames for each window. */
public final class GfxinfoDumps extends DumpReader {
    public static final String COMMAND = "adb shell dumpsys gfxinfo PACKAGE framestats";

    private static final String TABLE_EDGE = "---PROFILEDATA---";
    private static final List<String> SIGNS = List.of(
            "Applications Graphics Acceleration Info",
            "** Graphics info for pid",
            "Total frames rendered:",
            TABLE_EDGE);
    private static final Pattern PROCESS = Pattern.compile("\\*\\* Graphics info for pid (\\d{1,9}) \\[([^\\]]*).*");
    private static final Pattern WINDOW =
            Pattern.compile("(.*)/android\\.view\\.ViewRootImpl@(\\w{1,16}) \\(visibility=.*");
    private static final Pattern DELIMITER = Pattern.compile("[,;\t]");
    private static final int MOST_WINDOWS = 1000;
    private static final int MOST_LISTED = 5;

    /** The GPU may still be at work on so many, and the next dump then has other times for them. */
    private static final int UNSETTLED_ROWS = 3;

    /** A window that draws this many frames while the chosen one draws none has taken its place. */
    private static final int ROWS_TO_TAKE_OVER = 60;

    private final Map<Name, GfxinfoWindow> windows = new LinkedHashMap<>();
    private final Set<Name> read = new LinkedHashSet<>();
    private Name current = new Name("", "", "", "");
    private @Nullable Name chosen;
    private int @Nullable [] columns;
    private int width;
    private boolean hasTable;
    private boolean hasNewRows;
    private List<Choice> rivals = List.of();

    /** @param instance tells two windows of one activity apart */
    private record Name(String pid, String application, String title, String instance) {
        boolean matches(String process) {
            return process.equals(pid) || process.equals(application) || (title + "@" + instance).contains(process);
        }

        @Override
        public String toString() {
            String name = title.isEmpty() ? application : title + "@" + instance;
            return (name.isEmpty() ? "a window" : name) + (pid.isEmpty() ? "" : " (" + pid + ")");
        }
    }

    private GfxinfoDumps(LogStart start) throws IOException {
        super(start, Channel.JANKY_FRAMES);
        TraceRecording.refuseDisplayedTiming(source);
    }

    public static @Nullable LogReader open(LogStart start) throws IOException {
        String line = start.isJson() ? "" : start.lines().text().strip();
        return SIGNS.stream().anyMatch(line::startsWith) || isHeader(start.header()) ? new GfxinfoDumps(start) : null;
    }

    private static boolean isHeader(Header header) {
        return header.has("Flags") && header.has("IntendedVsync");
    }

    @Override
    void read(String line) {
        if (line.contains(TABLE_EDGE)) {
            columns = null;
            return;
        }
        List<String> cells = Arrays.stream(DELIMITER.split(line.replace("\"", "")))
                .map(String::strip)
                .toList();
        Matcher process = PROCESS.matcher(line);
        Matcher window = WINDOW.matcher(line);
        if (line.toLowerCase(Locale.ROOT).contains("flags") && isHeader(Header.of(cells))) {
            columns = GfxinfoRow.columnsIn(source, Header.of(cells));
            width = cells.size();
            hasTable = true;
            window(current).dumps.interrupt();
        } else if (process.matches()) {
            columns = null;
            current = new Name(process.group(1), Words.brief(process.group(2)), "", "");
        } else if (window.matches()) {
            columns = null;
            current = new Name(current.pid(), current.application(), Words.brief(window.group(1)), window.group(2));
        } else if (columns != null && !cells.isEmpty()) {
            add(cells.size() == width ? GfxinfoRow.parse(cells, columns) : null);
        }
    }

    private void add(@Nullable GfxinfoRow row) {
        String process = source.options().process();
        if (row == null) {
            countDamagedLine();
            window(current).dumps.interrupt();
        } else if ((process == null || current.matches(process))
                && window(current).dumps.add(row)) {
            countRow();
            hasNewRows = true;
        }
    }

    private GfxinfoWindow window(Name name) {
        if (windows.size() > MOST_WINDOWS) {
            throw source.tooLarge("has more than " + MOST_WINDOWS + " windows; dump one package");
        }
        return windows.computeIfAbsent(name, absent -> new GfxinfoWindow());
    }

    @Override
    List<TraceFrame> take(boolean isLast, Consumer<String> notes) {
        List<TraceFrame> intervals = new ArrayList<>();
        if (windows.isEmpty() || !(isLast || (hasNewRows && columns == null))) {
            return intervals;
        }
        hasNewRows = false;
        List<Name> busiest = windows.keySet().stream()
                .sorted(Comparator.comparingInt(name -> -window(name).waitingRows()))
                .toList();
        if (chosen == null) {
            chosen = busiest.get(0);
            rivals =
                    choices(busiest.stream().skip(1).filter(name -> window(name).waitingRows() > UNSETTLED_ROWS));
        } else if (window(chosen).waitingRows() <= UNSETTLED_ROWS) {
            if (window(busiest.get(0)).waitingRows() >= ROWS_TO_TAKE_OVER) {
                intervals.addAll(window(chosen).takeAllBut(0));
                notes.accept(chosen + " has stopped drawing; going on with " + busiest.get(0) + ".");
                chosen = busiest.get(0);
            } else if (!isLast) {
                return intervals;
            }
        }
        read.add(chosen);
        intervals.addAll(window(chosen).takeAllBut(isLast ? 0 : UNSETTLED_ROWS));
        for (Name other : busiest) {
            if (!other.equals(chosen)) {
                window(other).dumps.takeAllBut(0);
            }
        }
        return intervals;
    }

    private static List<Choice> choices(Stream<Name> names) {
        return names.limit(MOST_LISTED)
                .map(name -> Choice.of(
                        name.toString(),
                        "process",
                        name.title().isEmpty() ? name.pid() : name.title() + "@" + name.instance()))
                .toList();
    }

    private boolean lacksWantedWindow() {
        String process = source.options().process();
        return process != null && windows.keySet().stream().noneMatch(name -> name.matches(process));
    }

    @Override
    List<Choice> otherWays() {
        return lacksWantedWindow() ? choices(windows.keySet().stream()) : List.of();
    }

    @Override
    String whyEmpty() {
        if (!hasTable) {
            return "is gfxinfo's summary, which has no frames; record with " + COMMAND + ", about twice a second";
        }
        String process = source.options().process();
        if (process != null && lacksWantedWindow()) {
            return "has no window of '" + Words.brief(process) + "'";
        }
        return "is a gfxinfo dump in which the app never drew two frames in a row; record while it scrolls or animates."
                + " For a game, which gfxinfo does not see, use adb shell dumpsys SurfaceFlinger --latency LAYER";
    }

    @Override
    List<String> notes() {
        String janky = String.format(
                Locale.ROOT,
                "By Android's rule, %,d of %,d frames were janky.",
                sum(GfxinfoWindow::janky),
                sum(GfxinfoWindow::frames));
        long idleGaps = sum(GfxinfoWindow::idleGaps);
        return idleGaps == 0 ? List.of(janky) : List.of(janky, TraceRecording.idleGaps(idleGaps));
    }

    private long sum(ToLongFunction<GfxinfoWindow> count) {
        return read.stream().map(this::window).mapToLong(count).sum();
    }

    @Override
    List<Warning> warnings() {
        List<Warning> warnings = new ArrayList<>();
        if (!rivals.isEmpty()) {
            warnings.add(new Warning(
                    Warning.Code.SEVERAL_STREAMS,
                    "Read the busiest window, " + read.iterator().next() + ".",
                    rivals));
        }
        read.forEach(name -> window(name).dumps.seamWarning().ifPresent(warnings::add));
        return warnings;
    }

    @Override
    Recording finish(TraceRecording recording) {
        Name name = read.iterator().next();
        Conditions conditions = new Conditions("gfxinfo").with(Condition.APPLICATION, name.application());
        return recording.finish("gfxinfo", "Vsync", Unit.NS, name.toString(), conditions);
    }
}

package dev.frametail.logs.tools;

import dev.frametail.logs.Conditions;
import dev.frametail.logs.Header;
import dev.frametail.logs.LogReader;
import dev.frametail.logs.LogStart;
import dev.frametail.logs.Numbers;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.logs.table.ChannelColumns;
import dev.frametail.logs.table.Clock;
import dev.frametail.logs.table.Row;
import dev.frametail.logs.table.SwapChains;
import dev.frametail.logs.table.TableFormat;
import dev.frametail.logs.table.TimeColumn;
import dev.frametail.logs.tools.PresentChannels.Timing;
import dev.frametail.recording.Channel;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** PresentMon in all its versions, and the tools that are built on it: OCAT, FrameView and CapFrameX. */
public final class PresentFormat implements TableFormat {
    private static final String[] PRESENTED = {
        "MsBetweenPresents", "MsBetweenPresents (ms)", "MsBetweenAppPresents", "FrameTime"
    };
    private static final String[] DISPLAYED = {"MsBetweenDisplayChange", "MsBetweenDisplayChangeActual", "DisplayedTime"
    };
    private static final Set<String> NOT_GENERATED =
            Set.of("application", "repeated", "unknown", "notset", "unspecified");

    private static final int MOST_COMMAS_IN_NAME = 4;

    private final Header header;
    private final Map<String, String> slashFields = new HashMap<>();
    private final String tool;
    private final TimeColumn time;
    private final boolean isDisplayed;
    private final int cpuWait;
    private final int application;
    private final boolean isNameBeforeId;
    private final int address;
    private final int motherboard;
    private final int dropped;
    private final int shown;
    private final int frameType;
    private final int multiplier;
    private byte[] lastFrameType = {};
    private boolean lastWasGenerated;

    PresentFormat(Source source, Header header, List<List<String>> rowsAbove) {
        this.header = header;
        for (List<String> row : rowsAbove) {
            String line = String.join(", ", row);
            int equals = line.indexOf('=');
            if (line.startsWith("//") && equals > 0) {
                slashFields.put(Header.key(line.substring(0, equals)), line.substring(equals + 1));
            }
        }
        // CapFrameX puts its lines above other tools' logs too, once it has opened them.
        tool = header.has("MsActualPresent")
                ? "CapFrameX for Linux"
                : header.has("GPU0Clk(MHz)")
                        ? "FrameView"
                        : header.has("Motherboard") ? "OCAT" : slashFields.isEmpty() ? "PresentMon" : "CapFrameX";
        isDisplayed = source.wantsDisplayed();
        int usual = header.find(isDisplayed ? DISPLAYED : PRESENTED);
        boolean isSum = usual == Header.ABSENT && !isDisplayed && header.has("CPUBusy") && header.has("CPUWait");
        if (usual == Header.ABSENT && !isSum && source.options().column() == null) {
            throw source.invalid(
                    isDisplayed
                            ? "has no MsBetweenDisplayChange or DisplayedTime column, which the displayed timing needs"
                            : "has no MsBetweenPresents or FrameTime column; choose another"
                                    + (header.has(DISPLAYED) ? ", or the displayed timing" : ""),
                    "timing",
                    "column");
        }
        TimeColumn column = TimeColumn.of(source, header, isSum ? header.find("CPUBusy") : usual, Unit.MS, false);
        cpuWait = isSum && source.options().column() == null ? header.find("CPUWait") : Header.ABSENT;
        time = cpuWait == Header.ABSENT
                ? column
                : new TimeColumn(column.index(), "CPUBusy + CPUWait", column.unit(), column.holdsTimestamps());
        application = header.find("Application");
        isNameBeforeId = header.find("ProcessID") <= application + 1;
        address = header.find("SwapChainAddress");
        motherboard = header.find("Motherboard");
        dropped = header.find("Dropped");
        shown = header.has("MsActualPresent") ? Header.ABSENT : header.find("DisplayedTime", "MsUntilDisplayed");
        frameType = header.find("FrameType");
        multiplier = header.find("Frame Gen Multiplier");
    }

    public static @Nullable LogReader open(LogStart start) {
        return recognises(start.header())
                ? start.table(new PresentFormat(start.source(), start.header(), start.rowsAbove()))
                : null;
    }

    private static boolean recognises(Header header) {
        return header.has("MsBetweenPresents", "MsBetweenAppPresents", "MsBetweenDisplayChange", "SwapChainAddress")
                || (header.has("CPUBusy") && header.has("CPUWait"))
                || (header.has("FrameTime") && header.has("Application", "ProcessID", "CPUStartTime", "DisplayedTime"));
    }

    static boolean namesGeneratedFrame(String frameType) {
        return !Numbers.isMissing(frameType) && !NOT_GENERATED.contains(Header.key(frameType));
    }

    @Override
    public String id() {
        return tool.startsWith("CapFrameX") ? "capframex-csv" : tool.toLowerCase(Locale.ROOT);
    }

    @Override
    public TimeColumn time() {
        return time;
    }

    @Override
    public double value(Row row) {
        double value = row.number(time.index());
        return cpuWait == Header.ABSENT ? value : value + row.number(cpuWait);
    }

    @Override
    public Clock clock() {
        int column = header.find(
                "TimeInSeconds",
                "TimeInMs",
                "CPUStartTime",
                "CPUStartTimeInMs",
                "CPUStartQPCTime",
                "CPUStartQPCTimeInMs",
                "CPUStartTimeInSeconds",
                "TimeInDateTime",
                "CPUStartDateTime");
        boolean fillsClock = !isDisplayed && (cpuWait != Header.ABSENT || time.index() == header.find(PRESENTED));
        if (column == Header.ABSENT) {
            int ticks = header.find("TimeInQPC", "QPCTime", "CPUStartQPC");
            return ticks == Header.ABSENT && fillsClock ? Clock.namedIn(header) : Clock.orderOnly(ticks);
        }
        return fillsClock ? Clock.ofPresents(column) : Clock.orderOnly(column);
    }

    @Override
    public SwapChains swapChains(Source source) {
        return new SwapChains(
                source, header.find("Application"), header.find("ProcessID"), header.find("SwapChainAddress"));
    }

    @Override
    public ChannelColumns channels(Header header, Set<Channel> wanted) {
        Timing timing = Timing.OTHER;
        if (!isDisplayed && time.unit() == Unit.MS && !time.holdsTimestamps()) {
            if (cpuWait != Header.ABSENT || time.index() == header.find("FrameTime")) {
                timing = Timing.CPU_STARTS;
            } else if (time.index() == header.find(PRESENTED)) {
                timing = Timing.PRESENTS;
            }
        }
        return PresentChannels.of(header, timing, wanted);
    }

    @Override
    public boolean logsPresents() {
        return true;
    }

    @Override
    public boolean isLeftOutAsNotShown(Row row) {
        return isDisplayed && (row.number(dropped) == 1 || row.number(time.index()) == 0);
    }

    /** PresentMon does not quote a program's name. Its ending shows where it stops, or else the swap chain's address. */
    @Override
    public void repair(Row row) {
        for (int more = 0; application != Header.ABSENT && more <= MOST_COMMAS_IN_NAME; more++) {
            if (row.endsWith(application + more, ".exe") || (isNameBeforeId && hasAddressMovedBy(row, more))) {
                if (more > 0 && (isNameBeforeId || hasAddressMovedBy(row, more))) {
                    row.join(application, application + more);
                }
                return;
            }
        }
    }

    private boolean hasAddressMovedBy(Row row, int cells) {
        return address > application && row.text(address + cells).startsWith("0x");
    }

    /**
     * OCAT fills the columns from Motherboard on in the first row alone, with four more cells for each further GPU. A
     * number there has been pushed over by unquoted decimal commas, though the row is no wider than the header.
     */
    @Override
    public boolean isTooWide(Row row, int headerWidth) {
        if (motherboard > time.index() && !row.isEmpty(motherboard)) {
            return !Double.isNaN(row.number(motherboard));
        }
        return TableFormat.super.isTooWide(row, headerWidth);
    }

    @Override
    public boolean isDropped(Row row) {
        return dropped != Header.ABSENT
                ? row.firstByte(dropped) == '1'
                : shown != Header.ABSENT && !(row.number(shown) > 0);
    }

    @Override
    public boolean hasDisplayedTimes() {
        return header.has(DISPLAYED);
    }

    @Override
    public boolean isGenerated(Row row) {
        if (!row.holds(frameType, lastFrameType)) {
            lastFrameType = row.content(frameType);
            lastWasGenerated = namesGeneratedFrame(row.text(frameType));
        }
        return lastWasGenerated || row.number(multiplier) > 1;
    }

    @Override
    public Conditions conditions(Row first) {
        Map<String, String> cells = new HashMap<>();
        for (int column = 0; column < header.keys().size(); column++) {
            cells.putIfAbsent(header.keys().get(column), first.text(column));
        }
        String gpus = cells.getOrDefault("gpu#", "");
        if (!Numbers.isMissing(gpus) && !gpus.matches("[0-9]")) {
            // An unquoted comma has shifted OCAT's hardware cells.
            header.keys()
                    .subList(Math.max(0, motherboard), header.keys().size())
                    .forEach(cells::remove);
        }
        String gpu = cells.getOrDefault("gpu", "");
        if (first.number(header.find("NV Pwr(W) (API)")) > 0 && gpu.matches("(?i).*(intel|amd|radeon).*")) {
            // FrameView names the GPU that drives the display, which in a laptop is not the one that renders.
            cells.put("gpu", "An NVIDIA card, by its sensors (the log names " + gpu + ")");
        }
        if (first.number(header.find("Width")) > 0 && first.number(header.find("Height")) > 0) {
            cells.putIfAbsent("resolution", cells.get("width") + "x" + cells.get("height"));
        }
        return new Conditions(tool).withSystem(slashFields).withSystem(cells);
    }

    @Override
    public List<String> notes() {
        return cpuWait != Header.ABSENT || time.index() == header.find("FrameTime")
                ? List.of(time.name() + " runs from one CPU start to the next, so its tail differs a little"
                        + " from that of the time between presents.")
                : List.of();
    }
}

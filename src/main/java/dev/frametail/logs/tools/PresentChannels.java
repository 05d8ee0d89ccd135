package dev.frametail.logs.tools;

import static dev.frametail.logs.table.ChannelColumns.nonZero;

import dev.frametail.logs.Header;
import dev.frametail.logs.table.ChannelColumns;
import dev.frametail.logs.table.ChannelColumns.Cells;
import dev.frametail.recording.Channel;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** The channels of PresentMon's generations, and of the tools that are built on it. */
final class PresentChannels {
    private static final double GIB_PER_BYTE = 1.0 / (1 << 30);

    /** What the interval is. Only the first two cover the processor's whole time, and so can be taken apart. */
    enum Timing {
        /** From one Present to the next: the previous row's wait, then this row's work. */
        PRESENTS,
        /** From one CPU start to the next: this row's work, then its wait. */
        CPU_STARTS,
        OTHER
    }

    private PresentChannels() {}

    static ChannelColumns of(Header header, Timing timing, Set<Channel> wanted) {
        ChannelColumns channels = new ChannelColumns(header, wanted);
        if (wanted.isEmpty()) {
            return channels;
        }
        if (timing == Timing.PRESENTS) {
            betweenPresents(channels, header);
        } else if (timing == Timing.CPU_STARTS) {
            betweenCpuStarts(channels, header);
        }
        if (timing != Timing.OTHER) {
            channels.nonZero(Channel.GPU_BUSY, "MsGPUBusy", "GPUBusy", "msGPUActive", "GpuActive");
            display(channels, header);
            shaders(channels, header);
        }
        int mode = header.find("PresentMode");
        channels.formula(Channel.PRESENT_MODE, row -> row.presentMode(mode), mode);
        return channels.nonZero(Channel.DISPLAY_LATENCY, "DisplayLatency")
                .nonZero(Channel.INPUT_LATENCY, "MsAllInputToPhotonLatency", "AllInputToPhotonLatency")
                .nonZero(Channel.PC_LATENCY, "MsPCLatency", "PcLatency")
                .column(Channel.ANIMATION_ERROR, "MsAnimationError", "AnimationError")
                .column(Channel.SYNC_INTERVAL, "SyncInterval")
                .column(Channel.GPU_LOAD, "GPUUtilization", "GPU0Util(%)")
                .nonZero(Channel.GPU_TEMPERATURE, "GPUTemperature", "GPU0Temp(C)")
                .nonZero(Channel.GPU_CLOCK, "GPUFrequency", "GPU0Clk(MHz)")
                .nonZero(Channel.GPU_POWER, "PCAT Power Total(W)", "GPUPower", "NV Pwr(W) (API)", "AMDPwr(W) (API)")
                .scaled(Channel.VIDEO_MEMORY, GIB_PER_BYTE, "GPUMemorySizeUsed")
                .scaled(Channel.VIDEO_MEMORY_SIZE, GIB_PER_BYTE, "GPUMemorySize")
                .column(Channel.CPU_LOAD, "CPUUtilization", "CPUUtil(%)")
                .nonZero(Channel.CPU_TEMPERATURE, "CPUTemperature", "CPU Package Temp(C)")
                .nonZero(Channel.CPU_POWER, "CPUPower", "CPU Package Power(W)")
                .column(Channel.GPU_POWER_LIMITED, "GPUPowerLimited")
                .column(Channel.GPU_TEMPERATURE_LIMITED, "GPUTemperatureLimited");
    }

    /** A log has the wait, the work or both, and each is the interval less the other. */
    private static void betweenPresents(ChannelColumns channels, Header header) {
        int wait = header.find("MsCPUWait", "MsInPresentAPI");
        int busy = header.find("MsCPUBusy", "CpuActive");
        int either = busy == Header.ABSENT ? wait : busy;
        channels.carry(wait);
        ToDoubleFunction<Cells> busyMs = row -> {
            double givenMs = row.number(busy);
            return givenMs > 0 ? givenMs : row.interval() - nonZero(row.carried());
        };
        channels.formula(Channel.CPU_BUSY, busyMs, either)
                .formula(
                        Channel.CPU_WAIT,
                        row -> row.carried() > 0 ? row.carried() : rest(row, row.number(busy)),
                        either)
                .nonZero(Channel.GPU_DONE, "MsRenderPresentLatency", "MsUntilRenderComplete");
        int untilDisplayed = header.find("MsUntilDisplayed");
        channels.formula(
                Channel.DISPLAY_LATENCY,
                row -> busyMs.applyAsDouble(row) + nonZero(row.number(untilDisplayed)),
                untilDisplayed,
                either);
    }

    /** The log's rounding can take the rest of an interval a little below zero. */
    private static double rest(Cells row, double partMs) {
        double restMs = row.interval() - nonZero(partMs);
        return restMs < 0 && restMs > -0.01 ? 0 : restMs;
    }

    private static void betweenCpuStarts(ChannelColumns channels, Header header) {
        int latency = header.find("GPULatency", "MsGPULatency");
        int busy = header.find("GPUBusy", "MsGPUBusy");
        int wait = header.find("GPUWait", "MsGPUWait");
        channels.column(Channel.CPU_BUSY, "CPUBusy", "MsCPUBusy")
                .column(Channel.CPU_WAIT, "CPUWait", "MsCPUWait")
                .formula(
                        Channel.GPU_DONE,
                        row -> row.number(latency) + nonZero(row.number(busy)) + row.number(wait) - row.interval(),
                        latency,
                        busy,
                        wait);
    }

    /** {@code MsPSOCompileTime} adds up all threads, while the percentage is of the frame's own time. */
    private static void shaders(ChannelColumns channels, Header header) {
        int percent = header.find("PSOCompileBusyPercent");
        int sum = header.find("MsPSOCompileTime");
        if (percent != Header.ABSENT) {
            channels.formula(Channel.SHADER_COMPILE, row -> row.number(percent) / 100 * row.interval(), percent);
        } else {
            channels.formula(Channel.SHADER_COMPILE, row -> Math.min(row.number(sum), row.interval()), sum);
        }
    }

    /** Current CapFrameX never fills {@code Dropped}, and writes 0 for the times that a dropped frame lacks. */
    private static double dropped(double flag, double untilDisplayedMs, double displayedMs) {
        return flag == 1 || !(untilDisplayedMs > 0 || displayedMs > 0) ? 1 : 0;
    }

    private static void display(ChannelColumns channels, Header header) {
        channels.nonZero(Channel.DISPLAYED, "MsBetweenDisplayChange", "DisplayedTime")
                .formula(Channel.COMPOSITOR, Cells::compositorInterval, header.find("Application"));
        int flag = header.find("Dropped");
        int until = header.find("MsUntilDisplayed");
        int displayed = header.find("DisplayedTime", "MsBetweenDisplayChange");
        if (until == Header.ABSENT && displayed == Header.ABSENT) {
            channels.column(Channel.DROPPED, "Dropped");
        } else {
            channels.formula(
                    Channel.DROPPED,
                    row -> dropped(row.number(flag), row.number(until), row.number(displayed)),
                    Math.max(until, displayed));
        }
        int multiplier = header.find("Frame Gen Multiplier");
        channels.formula(Channel.GENERATED, row -> 1 - 1 / Math.max(1, row.number(multiplier)), multiplier)
                .formula(Channel.GENERATED, row -> row.isGenerated() ? 1 : 0, header.find("FrameType"));
    }
}

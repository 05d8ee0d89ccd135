package dev.frametail.cli;

import dev.frametail.recording.ReadOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say how a log is read. */
final class ReadFlags {
    @Option(
            names = "--process",
            paramLabel = "NAME",
            description = "The process (name or id) or swap chain to take. Default: the busiest but the desktop's.")
    private @Nullable String process;

    @Option(names = "--timing", paramLabel = "WHICH", description = "presented (default) or displayed.")
    private @Nullable String timing;

    @Option(
            names = "--column",
            paramLabel = "NAME",
            description = "The column of frame times, by name or by number from 1.")
    private @Nullable String column;

    @Option(names = "--unit", paramLabel = "UNIT", description = "That column's unit: s, ms, us, ns or fps.")
    private @Nullable String unit;

    @Option(names = "--values", paramLabel = "KIND", description = "What that column holds: intervals or timestamps.")
    private @Nullable String values;

    @Option(
            names = "--decimal",
            paramLabel = "MARK",
            description = "The decimal mark, point or comma, where a file leaves it open.")
    private @Nullable String decimal;

    @Option(
            names = "--frame-generation",
            paramLabel = "on|off",
            description = "Whether the game used frame generation. Default: judged from the log.")
    private @Nullable String frameGeneration;

    @Option(
            names = "--section",
            paramLabel = "NAME",
            description = "Take only the frames from the mark of this name to the next mark.")
    private @Nullable String section;

    @Option(
            names = "--max-bytes",
            paramLabel = "N",
            description = "The most that one file may hold or unpack to. Default: 4 GiB.")
    private long maxBytes = 4L << 30;

    @Mixin
    private KeyFlags keys;

    /** For runs' links, and for the command's own server. */
    KeyFlags keys() {
        return keys;
    }

    ReadOptions options() {
        return new ReadOptions(process, timing, column, unit, values, decimal, frameGeneration, section);
    }

    long maxBytes() {
        return maxBytes;
    }
}

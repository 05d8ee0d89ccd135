package dev.frametail.cli;

import dev.frametail.report.Wording;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.function.LongSupplier;
import picocli.CommandLine.Help.Ansi;

/** A progress bar for reading files. It appears only if reading is slow, and is erased afterwards. */
final class Progress {
    private static final long SHOW_AFTER_NANOS = 400_000_000;
    private static final long REDRAW_NANOS = 100_000_000;
    private static final int WIDTH = 24;
    private static final int NAME_CHARS = 40;
    private static final String CLEAR_LINE = "\r\u001b[K";

    private final PrintWriter terminal;
    private final LongSupplier nanoClock;
    private long totalBytes;
    private long doneBytes;
    private long nextDrawNanos;
    private boolean visible;

    Progress(PrintWriter terminal, LongSupplier nanoClock) {
        this.terminal = terminal;
        this.nanoClock = nanoClock;
        this.nextDrawNanos = nanoClock.getAsLong() + SHOW_AFTER_NANOS;
    }

    /** Draws on standard error if a person is watching, and otherwise never. */
    static Progress forTerminal(PrintWriter err) {
        return new Progress(err, Ansi.AUTO.enabled() ? System::nanoTime : () -> 0);
    }

    void begin(long bytes) {
        totalBytes = bytes;
        doneBytes = 0;
    }

    InputStream watch(String name, InputStream file) {
        return new FilterInputStream(file) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = super.read(into, offset, length);
                advance(name, Math.max(0, count));
                return count;
            }
        };
    }

    /** For files that are read side by side: the bar then counts files, not bytes. */
    void count(String name, int done, int total) {
        begin(total);
        advance(name, done);
    }

    void clear() {
        if (visible) {
            terminal.print(CLEAR_LINE);
            terminal.flush();
            visible = false;
        }
    }

    void advance(String name, long bytes) {
        doneBytes += bytes;
        if (totalBytes == 0 || nanoClock.getAsLong() - nextDrawNanos < 0) {
            return;
        }
        nextDrawNanos = nanoClock.getAsLong() + REDRAW_NANOS;
        double share = Math.min(1, (double) doneBytes / totalBytes);
        int filled = (int) (share * WIDTH);
        terminal.print(CLEAR_LINE + "█".repeat(filled) + "░".repeat(WIDTH - filled) + " " + (int) (100 * share) + "% "
                + Wording.printable(name.substring(Math.max(0, name.length() - NAME_CHARS))));
        terminal.flush();
        visible = true;
    }
}

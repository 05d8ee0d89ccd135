package dev.frametail.logs;

import dev.frametail.logs.android.GfxinfoDumps;
import dev.frametail.recording.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The files of web and Android tools that hold no frame intervals, or none that can be read. */
final class NotTraces {
    private static final Pattern PLAYWRIGHT_ENTRY = Pattern.compile("(\\d+-)?(trace|test)\\.(trace|network|stacks)");
    private static final int PERFETTO_PACKET_TAG = 0x0A;
    private static final int BYTES_EXAMINED = 64;
    private static final int FEWEST_FIELD_TAGS = 3;

    private NotTraces() {}

    /** A {@link Format} that reads nothing. */
    static @Nullable LogReader refuse(LogStart start) {
        if (start.hasJsonKey("context") && start.hasJsonKey("benchmarks")) {
            throw start.source()
                    .noFrames("is Macrobenchmark's JSON or the like, which has frames' work times but not the intervals"
                            + " between them; record with " + GfxinfoDumps.COMMAND);
        }
        if (start.hasJsonKey("type") && (start.hasJsonKey("browsername") || start.hasJsonKey("playwrightversion"))) {
            throw playwright(start.source());
        }
        return null;
    }

    static void refusePlaywright(Source zip, String entryName) {
        if (PLAYWRIGHT_ENTRY.matcher(entryName).matches()) {
            throw playwright(zip);
        }
    }

    /** Such a trace has no signature: it is a protocol buffer, whose first tag happens to be a line feed. */
    static void refusePerfetto(Source source, InputStream start) throws IOException {
        byte[] first = start.readNBytes(BYTES_EXAMINED);
        long controls = IntStream.range(0, first.length)
                .filter(i -> first[i] >= 0 && first[i] < ' ' && "\t\n\r\33".indexOf(first[i]) < 0)
                .count();
        if (controls >= FEWEST_FIELD_TAGS && first[0] == PERFETTO_PACKET_TAG) {
            throw source.noFrames("looks like a Perfetto trace, which Frametail cannot read; for a page, save the JSON"
                    + " of DevTools' Performance panel, and for an app, record with " + GfxinfoDumps.COMMAND);
        }
    }

    private static BadInputException playwright(Source source) {
        return source.noFrames("is a trace for Playwright's viewer, which has actions and screenshots but no frames;"
                + " record with browser.startTracing() in place of context.tracing");
    }
}

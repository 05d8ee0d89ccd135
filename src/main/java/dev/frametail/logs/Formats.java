package dev.frametail.logs;

import dev.frametail.logs.android.GfxinfoDumps;
import dev.frametail.logs.android.SurfaceFlingerDumps;
import dev.frametail.logs.chrome.ChromeTrace;
import dev.frametail.logs.plain.JsonArrays;
import dev.frametail.logs.plain.PlainLayout;
import dev.frametail.logs.plain.Redelimited;
import dev.frametail.logs.tools.AfterburnerFormat;
import dev.frametail.logs.tools.CapFrameXJson;
import dev.frametail.logs.tools.EngineFormat;
import dev.frametail.logs.tools.FrapsFormat;
import dev.frametail.logs.tools.MangoHudFormat;
import dev.frametail.logs.tools.MetalHudFormat;
import dev.frametail.logs.tools.PresentFormat;
import dev.frametail.logs.tools.UnrealFormat;
import dev.frametail.recording.BadInputException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells a log's format from its content. */
final class Formats {
    /** The first to know a log takes it. One that none knows is tried as a plain table. */
    private static final List<Format> ALL = List.of(
            RecordingFormat::open,
            ChromeTrace::open,
            CapFrameXJson::open,
            AfterburnerFormat::open,
            GfxinfoDumps::open,
            SurfaceFlingerDumps::open,
            MetalHudFormat::open,
            EngineFormat::open,
            PresentFormat::open,
            UnrealFormat::open,
            MangoHudFormat::open,
            FrapsFormat::open,
            NotTraces::refuse,
            NotLogs::refuse);

    private Formats() {}

    /** @param growing what {@code bytes} come from, if the log is still being written */
    static LogReader open(Source source, InputStream bytes, @Nullable GrowingInput growing) throws IOException {
        try {
            Lines lines = new Lines(Utf8Text.of(bytes), growing);
            InputStream list = Redelimited.list(source, lines);
            if (list != null) {
                return openPlain(source, new Lines(list, growing), false);
            }
            LogStart start = new LogStart(source, lines);
            if (start.beginsWithJsonLine()) {
                LogReader engine = EngineFormat.search(start);
                if (engine != null) {
                    return engine;
                }
                lines.rewind(0);
            }
            try {
                return openFrom(start, growing);
            } catch (BadInputException refusal) {
                LogReader engine = start.mayBeOtherOutput() ? EngineFormat.search(start) : null;
                if (engine == null) {
                    throw refusal;
                }
                return engine;
            }
        } catch (CharConversionException e) {
            throw NotLogs.notText(source);
        }
    }

    private static LogReader openFrom(LogStart start, @Nullable GrowingInput growing) throws IOException {
        while (start.advance()) {
            for (Format format : ALL) {
                LogReader reader = format.open(start);
                if (reader != null) {
                    return reader;
                }
            }
        }
        if (start.isJson()) {
            return JsonArrays.open(start);
        }
        SurfaceFlingerDumps.refuseBarePeriods(start);
        InputStream table = Redelimited.spacedTable(start);
        return table == null
                ? PlainLayout.open(start, false)
                : openPlain(start.source(), new Lines(table, growing), true);
    }

    private static LogReader openPlain(Source source, Lines lines, boolean isSpaced) throws IOException {
        LogStart start = new LogStart(source, lines);
        while (start.advance()) {
            NotLogs.refuse(start);
        }
        return PlainLayout.open(start, isSpaced);
    }
}

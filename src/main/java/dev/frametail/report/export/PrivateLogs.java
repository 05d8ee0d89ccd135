package dev.frametail.report.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.frametail.logs.Logs;
import dev.frametail.logs.RecordingFile;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Optional;
import java.util.Set;
import java.util.zip.GZIPOutputStream;

/** Keeps the names of the user's other programs out of a zip's logs. */
public final class PrivateLogs {
    private PrivateLogs() {}

    /** A recording or a table that names other programs gives way to a copy that does not. Every other log stays untouched. */
    public static Bundle.Original withoutNames(Bundle.Original log, ReadOptions options, Set<String> measured)
            throws IOException {
        try (InputStream in = log.opener().open()) {
            if (!Logs.namesOtherPrograms(log.name(), in, options, measured)) {
                return withoutSystemsNames(log);
            }
        }
        return new Bundle.Original(
                log.fileName().replaceFirst("(?i)\\.gz$", ""),
                () -> Logs.withAliases(log.name(), log.opener().open(), options, measured),
                log.name());
    }

    public static Bundle.Original withoutSystemsNames(Bundle.Original log) throws IOException {
        Optional<Recording> recording;
        try (InputStream in = log.opener().open()) {
            recording = Logs.ifRecordingFile(log.name(), in);
        }
        if (recording.isEmpty() || !recording.get().system().namesPrograms()) {
            return log;
        }
        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        try (Writer out = new OutputStreamWriter(new GZIPOutputStream(copy), UTF_8)) {
            RecordingFile.write(recording.get().withoutProgramNames(), out);
        }
        return new Bundle.Original(
                log.fileName().replaceFirst("(\\.gz)?$", ".gz"),
                () -> new ByteArrayInputStream(copy.toByteArray()),
                log.name());
    }
}

package dev.frametail.report.html;

import dev.frametail.analysis.Analysis;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.recording.Recording;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Writes findings as one HTML file. A user's names stay text. */
public final class HtmlReport {
    /** A recording with the diagnosis of all its frames. */
    public record Diagnosed(Recording recording, Diagnosis diagnosis) {}

    private HtmlReport() {}

    /** The page declares itself to be UTF-8. The writer is flushed and left open. */
    public static void write(Analysis findings, Writer html) throws IOException {
        Templates.write(Templates.STUDY, ReportModel.of(findings), html);
    }

    /** The same for runs outside a study, which may have sensors alone. */
    public static void writeDiagnoses(List<Diagnosed> runs, Writer html) throws IOException {
        Templates.write(Templates.EXPLANATION, ExplanationModel.of(runs), html);
    }
}

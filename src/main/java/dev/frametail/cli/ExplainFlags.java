package dev.frametail.cli;

import dev.frametail.recording.Recording;
import dev.frametail.report.DiagnosedLog;
import dev.frametail.report.sections.Reports;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say how runs are explained. */
final class ExplainFlags {
    @Mixin
    private OutputFlags output;

    @Option(names = "--report", paramLabel = "OUT.html", description = "Also write one page, with plots.")
    private @Nullable Path report;

    @Mixin
    private SharingFlags sharing;

    record Json(List<DiagnosedLog> runs) {}

    boolean sharesNames() {
        return sharing.sharesNames();
    }

    Recording shared(Recording recording) {
        return sharing.shared(recording);
    }

    /** Finds the mistakes that need no run, for a command that takes long to get one. */
    void check() {
        output.check();
        if (report != null) {
            ReportFile.checkName(report, List.of(".html"), file -> false);
        }
    }

    void print(List<Recording> recordings, PrintWriter out, Predicate<Path> isInput) throws IOException {
        List<DiagnosedLog> runs = recordings.stream().map(DiagnosedLog::of).toList();
        if (report != null) {
            ReportFile.checkName(report, List.of(".html"), isInput);
            List<Recording> shared = recordings.stream().map(sharing::shared).toList();
            if (shared.equals(recordings)) {
                ReportFile.replace(report, Reports.diagnoses(recordings, runs, true));
            } else {
                writePage(report, shared);
            }
        }
        output.print(out, () -> new Json(runs), () -> Reports.diagnoses(recordings, runs, false));
    }

    static void writePage(Path page, List<Recording> recordings) {
        ReportFile.replace(
                page,
                Reports.diagnoses(
                        recordings, recordings.stream().map(DiagnosedLog::of).toList(), true));
    }
}

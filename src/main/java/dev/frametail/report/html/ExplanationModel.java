package dev.frametail.report.html;

import dev.frametail.analysis.Trim;
import dev.frametail.recording.Recording;
import dev.frametail.report.plot.Trace;
import java.util.List;
import java.util.stream.Stream;

/** All that the page of diagnoses shows. Its runs need not be alike, so each has a scale of its own. */
record ExplanationModel(String title, List<Run> runs) {
    record Run(String name, RunDiagnosis diagnosis, String reading, List<String> notes) {}

    static ExplanationModel of(List<HtmlReport.Diagnosed> runs) {
        Detail detail = Detail.forRuns(runs.size(), false);
        return new ExplanationModel(
                runs.size() == 1 ? runs.get(0).recording().name() : "Diagnoses of " + runs.size() + " runs",
                runs.stream().map(run -> run(run, detail)).toList());
    }

    boolean hasSeveral() {
        return runs.size() > 1;
    }

    private static Run run(HtmlReport.Diagnosed run, Detail detail) {
        Recording recording = run.recording();
        Trim whole = new Trim(0, run.diagnosis().frames(), Long.MAX_VALUE);
        Trace trace = FrameChart.trace(recording, whole, detail);
        return new Run(
                recording.name(),
                RunDiagnosis.of(recording, run.diagnosis(), trace, FrameChart.axis(Stream.of(trace)), detail),
                ReportModel.reading(recording),
                recording.reading().notes());
    }
}

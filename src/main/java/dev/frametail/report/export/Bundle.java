package dev.frametail.report.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.report.ReportJson;
import dev.frametail.report.chart.BarChart;
import dev.frametail.report.chart.ChartStyle;
import dev.frametail.report.render.HtmlRenderer;
import dev.frametail.report.sections.Reports;
import dev.frametail.report.sections.SpecSection;
import dev.frametail.report.sections.SuiteReport;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Writes a report's zip, which {@link PackedStudy} reads. Its plan and its logs are enough to recompute all the rest. */
public final class Bundle {
    public static final String PLAN_ENTRY = "study.json";

    static final String SPEC_ENTRY = "test-spec.txt";
    static final String FINDINGS_ENTRY = "figures.json";
    static final String LOGS = "logs/";
    /** The field of the plan's file that has each log's own name, which an entry's name cannot always hold. */
    static final String LOG_NAMES = "logNames";

    private static final String PAGE_ENTRY = "report.html";
    private static final String FIGURES_ENTRY = "figures.csv";
    private static final String COMPARISONS_ENTRY = "comparisons.csv";
    private static final String RUNS_ENTRY = "runs.csv";
    private static final String CHARTS = "charts/";
    private static final String CLEANED = "cleaned/";
    private static final Set<String> DERIVED =
            Set.of(PLAN_ENTRY, SPEC_ENTRY, PAGE_ENTRY, FINDINGS_ENTRY, FIGURES_ENTRY, COMPARISONS_ENTRY, RUNS_ENTRY);

    private static final int COPY_BYTES = 64 * 1024;

    private final ZipOutputStream zip;

    /** Where the logs that a plan names are kept. */
    @FunctionalInterface
    public interface Originals {
        /** The streams that the report has measured are the only ones that it may name unasked. */
        Original find(StudyPlan.Run run, Set<String> measured) throws IOException;
    }

    /**
     * One log.
     *
     * @param fileName what its entry is named after
     * @param name what the study calls it
     */
    public record Original(String fileName, Opener opener, String name) {
        public Original(String fileName, Opener opener) {
            this(fileName, opener, fileName);
        }
    }

    @FunctionalInterface
    public interface Opener {
        InputStream open() throws IOException;
    }

    @FunctionalInterface
    private interface Text {
        void writeTo(Writer out) throws IOException;
    }

    private Bundle(OutputStream out) {
        zip = new ZipOutputStream(out, UTF_8);
        // The logs can be gigabytes, and the usual level takes three times as long to save a seventh.
        zip.setLevel(Deflater.BEST_SPEED);
    }

    /** The findings must be the plan's own. The stream is flushed and left open. */
    public static void write(StudyPlan plan, Analysis findings, Originals originals, OutputStream out)
            throws IOException {

        Bundle bundle = new Bundle(out);
        bundle.add(PAGE_ENTRY, html -> HtmlRenderer.write(Reports.study(findings), html));
        bundle.add(SPEC_ENTRY, text -> text.write(SpecSection.text(plan.title(), findings.result())));
        bundle.addJson(FINDINGS_ENTRY, findings.result());
        bundle.add(FIGURES_ENTRY, csv -> Sheets.figures(findings, csv));
        if (!findings.result().comparisons().isEmpty()) {
            bundle.add(COMPARISONS_ENTRY, csv -> Sheets.comparisons(findings, csv));
        }
        bundle.addJson(PLAN_ENTRY, bundle.addLogs(plan, findings.result().runs().stream(), originals));
        bundle.addCleaned(findings);
        bundle.zip.finish();
        out.flush();
    }

    /** The same for a suite. It has charts instead of cleaned frames, and its logs lie in logs/SCENE/CONFIGURATION/. */
    public static void write(
            StudyPlan plan,
            SuiteResult suite,
            SuiteReport report,
            ChartStyle style,
            Originals originals,
            OutputStream out)
            throws IOException {

        Bundle bundle = new Bundle(out);
        bundle.add(PAGE_ENTRY, html -> HtmlRenderer.write(report.document(suite, style), html));
        bundle.add(
                SPEC_ENTRY,
                text -> text.write(suite.scenes().stream()
                        .map(scene -> SpecSection.text(scene, suite.resultOf(scene)))
                        .collect(joining("\n"))));
        bundle.addJson(FINDINGS_ENTRY, suite);
        bundle.add(RUNS_ENTRY, RunSheet.of(suite)::writeCsv);
        bundle.add(COMPARISONS_ENTRY, csv -> Sheets.comparisons(suite, csv));
        for (Map.Entry<String, BarChart> chart :
                ChartFiles.named(BarChart.allOf(suite)).entrySet()) {
            bundle.add(
                    CHARTS + chart.getKey(), svg -> svg.write(chart.getValue().svg(style)));
        }
        bundle.addJson(
                PLAN_ENTRY,
                bundle.addLogs(
                        plan,
                        suite.scenes().stream().flatMap(scene -> suite.resultOf(scene).runs().stream()),
                        originals));
        bundle.zip.finish();
        out.flush();
    }

    /** The plan of a report's zip, in which each {@code file} is an entry's name. Empty for any other zip. */
    public static Optional<StudyPlan> planOf(ZipFile zip) throws IOException {
        ZipEntry plan = zip.getEntry(PLAN_ENTRY);
        if (plan == null
                || zip.stream()
                        .map(ZipEntry::getName)
                        .noneMatch(name -> name.equals(SPEC_ENTRY) || name.startsWith(LOGS))) {
            return Optional.empty();
        }
        return Optional.of(ReportJson.readPlan(PackedStudy.readPlanFile(() -> zip.getInputStream(plan))));
    }

    /** Whether an entry is one that a report writes beside its logs. */
    static boolean isDerived(String entry) {
        return DERIVED.contains(entry) || entry.startsWith(CLEANED) || entry.startsWith(CHARTS);
    }

    /** Each log once, however many runs come from it. Returns the plan with the logs' entries, and their names. */
    private ObjectNode addLogs(StudyPlan plan, Stream<RunSummary> runs, Originals originals) throws IOException {
        Set<String> measured =
                runs.map(run -> run.reading().stream()).filter(Objects::nonNull).collect(Collectors.toSet());
        ObjectNode logNames = ReportJson.MAPPER.createObjectNode();
        EntryNames names = new EntryNames(LOGS);
        Map<String, String> entries = new HashMap<>();
        for (StudyPlan.Group group : plan.groups()) {
            EntryNames folder = names;
            if (group.scene() != null) {
                folder = folder.folder(group.scene());
                for (String label : group.labels().values()) {
                    folder = folder.folder(label);
                }
                folder = folder.folder(group.name());
            }
            for (StudyPlan.Run run : group.runs()) {
                if (!entries.containsKey(run.file())) {
                    Original original = originals.find(run, measured);
                    String entry = folder.claim(original.fileName());
                    entries.put(run.file(), entry);
                    logNames.put(entry, original.name());
                    copy(entry, original.opener());
                }
            }
        }
        ObjectNode packed = ReportJson.MAPPER.valueToTree(
                plan.withRuns(run -> run.withFile(Objects.requireNonNull(entries.get(run.file())))));
        return packed.set(LOG_NAMES, logNames);
    }

    private void addCleaned(Analysis findings) throws IOException {
        EntryNames folders = new EntryNames(CLEANED);
        for (RunGroup group : findings.result().groups()) {
            EntryNames names = new EntryNames(folders.claim(group.name(), "") + "/");
            for (RunSummary run : group.runs()) {
                add(
                        names.claim(EntryNames.stemOf(run.name()), ".csv"),
                        csv -> Sheets.cleaned(findings.recording(run), run.trim(), csv));
            }
        }
    }

    private void copy(String entry, Opener opener) throws IOException {
        zip.putNextEntry(new ZipEntry(entry));
        try (InputStream in = opener.open()) {
            byte[] bytes = new byte[COPY_BYTES];
            for (int count = in.read(bytes); count >= 0; count = in.read(bytes)) {
                zip.write(bytes, 0, count);
            }
        }
    }

    private void addJson(String entry, Object value) throws IOException {
        add(
                entry,
                json -> json.write(
                        ReportJson.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n"));
    }

    private void add(String entry, Text text) throws IOException {
        zip.putNextEntry(new ZipEntry(entry));
        Writer out = new BufferedWriter(new OutputStreamWriter(zip, UTF_8));
        text.writeTo(out);
        out.flush();
    }
}

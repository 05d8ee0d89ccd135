package dev.frametail.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.frametail.analysis.Alignment;
import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.analysis.Trim;
import dev.frametail.intake.SuiteLayout;
import dev.frametail.job.JobExecutor;
import dev.frametail.job.MemoryReservation;
import dev.frametail.job.TempFiles;
import dev.frametail.project.Rights;
import dev.frametail.project.Thing;
import dev.frametail.recording.Recording;
import dev.frametail.report.DiagnosedLog;
import dev.frametail.report.chart.ChartStyle;
import dev.frametail.report.chart.Plots;
import dev.frametail.report.chart.Trace;
import dev.frametail.report.document.Documented;
import dev.frametail.report.export.Bundle;
import dev.frametail.report.render.HtmlRenderer;
import dev.frametail.report.render.Post;
import dev.frametail.report.sections.AlignmentSection;
import dev.frametail.report.sections.Posts;
import dev.frametail.report.sections.Reports;
import dev.frametail.report.sections.StudyDocuments;
import dev.frametail.report.sections.SuiteReport;
import dev.frametail.run.Token;
import io.vertx.core.Future;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Making, changing and reading studies and suites. A plan is analysed before it is stored, so a bad one changes nothing. */
public final class Studies {
    private final LabServices services;
    private final JobExecutor jobs;

    @FunctionalInterface
    private interface Example {
        StudyPlan make(ImportTransaction transaction, TempFiles.Folder folder) throws IOException;
    }

    Studies(LabServices services, JobExecutor jobs) {
        this.services = services;
        this.jobs = jobs;
    }

    /** A suite's runs that have no scene yet are arranged by their logs' folders, in the layout given or else detected. */
    public Future<StudyView> create(Kind kind, Author author, StudyPlan given, @Nullable SuiteLayout layout) {
        return jobs.submit(memory -> {
            try (ImportTransaction transaction = new ImportTransaction(services, author.project())) {
                StudyPlan plan = admit(kind, author, given, transaction);
                UUID id = UUID.randomUUID();
                // Before any log is read, so that no refusal tells of one that is private.
                services.studyLogs().keptFor(author, id, plan);
                SuiteLayout.Arranged arranged = new SuiteLayout.Arranged(plan, List.of(), List.of());
                if (kind == Kind.SUITE) {
                    arranged = new Loader(kind, plan, services, memory).arrange(layout);
                    services.limits().check(kind, arranged.plan());
                }
                return create(kind, author, id, arranged, transaction, memory);
            }
        });
    }

    public Future<StudyView> createExample(Author author) {
        return createExample(author, (transaction, folder) -> new ExampleStudy(transaction, folder).make());
    }

    public Future<StudyView> createExampleLog(Author author) {
        return createExample(author, ExampleLog::make);
    }

    private Future<StudyView> createExample(Author author, Example example) {
        return jobs.submit(memory -> {
            try (ImportTransaction transaction = new ImportTransaction(services, author.project());
                    TempFiles.Folder folder = services.tempFiles().open()) {
                StudyPlan plan = example.make(transaction, folder);
                return create(
                        Kind.STUDY,
                        author,
                        UUID.randomUUID(),
                        new SuiteLayout.Arranged(plan, List.of(), List.of()),
                        transaction,
                        memory);
            }
        });
    }

    /** Fails with a {@link StudyChangedException} if the stored revision is not an expected one. */
    public Future<StudyView> replace(
            Kind kind, UUID id, Author author, Predicate<String> isExpectedRevision, StudyPlan given) {
        return jobs.submit(memory -> {
            try (ImportTransaction transaction = new ImportTransaction(services, author.project())) {
                StudyPlan plan = admit(kind, author, given, transaction);
                UUID[] kept = services.studyLogs().keptFor(author, id, plan);
                memory.releaseAll();
                StudyView view =
                        view(kind, id, StudyStore.revisionOf(plan), plan, new Loader(kind, plan, services, memory));
                services.studies().replace(id, isExpectedRevision, plan, kept);
                transaction.commit();
                return view;
            }
        });
    }

    public Future<?> delete(UUID id) {
        return services.studies().delete(id);
    }

    public Future<Boolean> areOriginalsPublished(UUID id) {
        return services.studies()
                .find(id)
                .map(found -> found.orElseThrow(NoSuchStudyException::new).originalsPublished());
    }

    /** Lets every reader's zip hold the logs as they were uploaded, or no longer. */
    public Future<?> publishOriginals(UUID id, boolean arePublished) {
        return services.studies().publishOriginals(id, arePublished);
    }

    /** Reads no log, so it does not wait behind other studies' work. */
    public Future<Optional<StudyPlan>> findPlan(UUID id) {
        return services.studies().find(id).map(found -> found.map(StudyStore.Stored::plan));
    }

    public Future<StudyView> view(Kind kind, Thing study) {
        UUID id = study.id();
        return jobs.submit(memory -> {
            StudyStore.Stored stored = services.studies().get(id);
            StudyPlan plan = stored.plan();
            return view(kind, id, stored.revision(), plan, new Loader(kind, plan, services, memory).forReaderOf(study))
                    .forReader(study.linkId(), stored.deletedRuns());
        });
    }

    /** Makes something of a study's findings, while their frames are in memory. */
    public <T> Future<T> read(Thing study, Function<Analysis, T> reader) {
        return jobs.submit(memory -> {
            StudyPlan plan = planOf(study.id());
            return reader.apply(new Loader(Kind.STUDY, plan, services, memory)
                    .forReaderOf(study)
                    .findings(plan));
        });
    }

    /** Makes something of a suite's findings, off the event loop. */
    public <T> Future<T> readSuite(Thing suite, Function<SuiteResult, T> reader) {
        return jobs.submit(memory -> {
            StudyPlan plan = planOf(suite.id());
            return reader.apply(suite(plan, new Loader(Kind.SUITE, plan, services, memory).forReaderOf(suite)));
        });
    }

    public Future<Trace> trace(Thing study, RunIndex index, Trace.Request request) {
        return jobs.submit(memory -> {
            StudyPlan plan = planOf(study.id());
            Recording run = loadAlone(study, index.in(plan), memory);
            memory.toAnalyse(run.samplesNanos().length);
            Trim trim = Trim.of(run, index.in(plan).scene(), plan.method());
            memory.borrow(Trace.workingBytes(run, request));
            return Trace.of(run, trim, request);
        });
    }

    public Future<Documented<DiagnosedLog>> diagnosis(Thing study, RunIndex index) {
        return jobs.submit(memory ->
                RunAnalyses.diagnose(loadAlone(study, index.in(planOf(study.id())), memory), memory));
    }

    public Future<Documented<Alignment>> alignment(UUID id, RunIndex first, RunIndex second) {
        return jobs.submit(memory -> {
            StudyPlan plan = planOf(id);
            Alignment alignment = new Loader(Kind.STUDY, plan, services, memory).alignment(first, second);
            return new Documented<>(
                    alignment, AlignmentSection.of(alignment, "", plan.method().low()));
        });
    }

    /** Reports go to a file, so that a slow reader holds neither a thread nor the frames. */
    public Future<Path> writeReport(Kind kind, UUID id, ChartStyle style, boolean sharesNames, Path file) {
        return jobs.submit(memory -> {
            StudyPlan plan = planOf(id);
            Loader loader = new Loader(kind, plan, services, memory).namingPrograms(sharesNames);
            try (Writer out = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8))) {
                if (kind == Kind.SUITE) {
                    SuiteReport report = new SuiteReport();
                    HtmlRenderer.write(report.document(loader.suite(report::add), style), out);
                } else {
                    HtmlRenderer.write(Reports.study(loader.findingsToDiagnose(plan.withTitle(loader.name()))), out);
                }
            }
            return file;
        });
    }

    /** The logs that the study keeps are there as they were uploaded for its owner, and for everyone once they are published. */
    public Future<Path> writeBundle(
            Kind kind, UUID id, boolean isOwner, ChartStyle style, boolean sharesNames, Path file) {
        return jobs.submit(memory -> {
            StudyStore.Stored stored = services.studies().get(id);
            StudyPlan plan = stored.plan();
            Loader loader = new Loader(kind, plan, services, memory).namingPrograms(sharesNames);
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file));
                    TempFiles.Folder folder = services.tempFiles().open()) {
                ReadersLogs logs = new ReadersLogs(
                        plan,
                        isOwner || stored.originalsPublished() ? stored.kept() : Set.of(),
                        sharesNames,
                        loader,
                        folder);
                if (kind == Kind.SUITE) {
                    SuiteReport report = new SuiteReport();
                    Bundle.write(logs.plan(), loader.suite(report::add), report, style, logs, out);
                } else {
                    Bundle.write(logs.plan(), loader.findingsToDiagnose(plan), logs, out);
                }
            }
            return file;
        });
    }

    /** Makes something of the study's answer, off the event loop. */
    public <T> Future<T> post(UUID id, boolean sharesNames, Function<Post, T> renderer) {
        return jobs.submit(memory -> {
            StudyPlan plan = planOf(id);
            Loader loader = new Loader(Kind.STUDY, plan, services, memory).namingPrograms(sharesNames);
            Post post = Posts.of(loader.findingsToDiagnose(plan.withTitle(loader.name())));
            memory.releaseAll();
            memory.borrow(Post.WORKING_BYTES);
            return renderer.apply(post);
        });
    }

    private Recording loadAlone(Thing study, StudyPlan.Run run, MemoryReservation memory) {
        Recording recording = Loader.loadAlone(run, services, memory);
        return Rights.maySeeProgramNames(study) ? recording : recording.withoutProgramNames();
    }

    private StudyPlan admit(Kind kind, Author author, StudyPlan given, ImportTransaction transaction) {
        services.limits().check(kind, given);
        StudyPlan plan = new RunCopies(services, transaction, author).into(given);
        // Tags have joined the conditions, and the plan that goes back must be one that can be sent again.
        services.limits().check(kind, plan);
        return plan;
    }

    private StudyView create(
            Kind kind,
            Author author,
            UUID id,
            SuiteLayout.Arranged arranged,
            ImportTransaction transaction,
            MemoryReservation memory)
            throws IOException {
        Token token = Token.random();
        StudyPlan plan = arranged.plan();
        memory.releaseAll();
        StudyView view = view(kind, id, StudyStore.revisionOf(plan), plan, new Loader(kind, plan, services, memory));
        services.studies()
                .create(id, author.project(), token, plan, services.studyLogs().keptFor(author, id, plan));
        transaction.commit();
        return view.forMaker(token.secret(), arranged.misplaced(), arranged.skipped());
    }

    private StudyView view(Kind kind, UUID id, String revision, StudyPlan plan, Loader loader) throws IOException {
        if (kind == Kind.SUITE) {
            return new StudyView(
                    id, null, List.of(), List.of(), revision, loader.name(), plan, suite(plan, loader), null, null, 0);
        }
        Analysis findings = plan.groups().size() > 1 ? loader.findingsToDiagnose(plan) : loader.findings(plan);
        return new StudyView(
                id,
                null,
                List.of(),
                List.of(),
                revision,
                loader.name(),
                plan,
                findings.result(),
                Plots.of(findings),
                StudyDocuments.page(findings.result()),
                0);
    }

    private SuiteResult suite(StudyPlan plan, Loader loader) throws IOException {
        LabCache.SuiteKey key = new LabCache.SuiteKey(StudyStore.revisionOf(plan) + " " + loader.namesPrograms());
        SuiteResult findings = services.cache().get(key);
        if (findings == null) {
            findings = loader.suite((scene, result) -> {});
            services.cache().put(key, findings);
        }
        return findings;
    }

    private StudyPlan planOf(UUID id) {
        return services.studies().get(id).plan();
    }
}

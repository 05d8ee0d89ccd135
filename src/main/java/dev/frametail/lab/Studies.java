package dev.frametail.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.frametail.analysis.Alignment;
import dev.frametail.analysis.Findings;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.analysis.Trim;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.job.JobExecutor;
import dev.frametail.job.MemoryReservation;
import dev.frametail.job.TempFiles;
import dev.frametail.recording.Recording;
import dev.frametail.report.FindingsView;
import dev.frametail.report.bundle.Bundle;
import dev.frametail.report.html.HtmlReport;
import dev.frametail.report.plot.Plots;
import dev.frametail.report.plot.Trace;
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
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Making, changing and reading studies. A plan is analysed before it is stored, so a bad one changes nothing. */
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

    public Future<StudyView> create(StudyPlan plan) {
        return jobs.submit(memory -> {
            try (ImportTransaction transaction = new ImportTransaction(services)) {
                return create(admit(plan, transaction), transaction, memory);
            }
        });
    }

    public Future<StudyView> createExample() {
        return createExample((transaction, folder) -> new ExampleStudy(transaction, folder).make());
    }

    public Future<StudyView> createExampleLog() {
        return createExample(ExampleLog::make);
    }

    private Future<StudyView> createExample(Example example) {
        return jobs.submit(memory -> {
            try (ImportTransaction transaction = new ImportTransaction(services);
                    TempFiles.Folder folder = services.tempFiles().open()) {
                return create(example.make(transaction, folder), transaction, memory);
            }
        });
    }

    /** Fails with a {@link StudyChangedException} if the stored revision is not an expected one. */
    public Future<StudyView> replace(UUID id, Token token, Predicate<String> isExpectedRevision, StudyPlan given) {
        return jobs.submit(memory -> {
            services.studies().get(id).requireToken(token);
            try (ImportTransaction transaction = new ImportTransaction(services)) {
                StudyPlan plan = admit(given, transaction);
                StudyView view = view(id, null, StudyStore.revisionOf(plan), plan, memory);
                services.studies().replace(id, isExpectedRevision, plan);
                transaction.commit();
                return view;
            }
        });
    }

    public Future<?> delete(UUID id, Token token) {
        return delete(id, stored -> stored.requireToken(token));
    }

    public Future<?> deleteAsOperator(UUID id) {
        return delete(id, stored -> {});
    }

    private Future<?> delete(UUID id, Consumer<StudyStore.Stored> authorize) {
        return jobs.submit(memory -> {
            authorize.accept(services.studies().get(id));
            services.studies().delete(id);
            return id;
        });
    }

    /** Reads no log, so it does not wait behind other studies' work. */
    public Future<Optional<StudyPlan>> findPlan(UUID id) {
        return services.studies().find(id).map(found -> found.map(StudyStore.Stored::plan));
    }

    public Future<StudyView> view(UUID id) {
        return jobs.submit(memory -> {
            StudyStore.Stored stored = services.studies().get(id);
            return view(id, null, stored.revision(), stored.plan(), memory);
        });
    }

    /** Makes something of a study's findings, while their frames are in memory. */
    public <T> Future<T> read(UUID id, Function<Findings, T> reader) {
        return jobs.submit(memory -> reader.apply(loader(id, memory).findings()));
    }

    public Future<Trace> trace(UUID id, RunIndex index, Trace.Request request) {
        return jobs.submit(memory -> {
            StudyPlan plan = planOf(id);
            Recording run = StudyLoader.loadAlone(plan, index, services, memory);
            memory.toAnalyse(run.samplesNanos().length);
            Trim trim = Trim.of(run, index.in(plan).scene(), plan.method());
            memory.borrow(Trace.workingBytes(run, request));
            return Trace.of(run, trim, request);
        });
    }

    public Future<Diagnosis> diagnosis(UUID id, RunIndex index) {
        return jobs.submit(
                memory -> RunAnalyses.diagnose(StudyLoader.loadAlone(planOf(id), index, services, memory), memory));
    }

    public Future<Alignment> alignment(UUID id, RunIndex first, RunIndex second) {
        return jobs.submit(memory -> loader(id, memory).alignment(first, second));
    }

    /** Reports go to a file, so that a slow reader holds neither a thread nor the frames. */
    public Future<Path> writeReport(UUID id, Path file) {
        return jobs.submit(memory -> {
            try (Writer out = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8))) {
                HtmlReport.write(loader(id, memory).findingsToDiagnose(), out);
            }
            return file;
        });
    }

    public Future<Path> writeBundle(UUID id, Path file) {
        return jobs.submit(memory -> {
            StudyPlan plan = planOf(id);
            StudyLoader loader = new StudyLoader(plan, services, memory);
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
                Bundle.write(plan, loader.findingsToDiagnose(), loader::original, out);
            }
            return file;
        });
    }

    private StudyPlan admit(StudyPlan given, ImportTransaction transaction) {
        services.limits().check(given);
        StudyPlan plan = new RunCopies(services, transaction).into(given);
        // Tags have joined the conditions, and the plan that goes back must be one that can be sent again.
        services.limits().check(plan);
        return plan;
    }

    private StudyView create(StudyPlan plan, ImportTransaction transaction, MemoryReservation memory)
            throws IOException {
        Token token = Token.random();
        StudyView view = view(UUID.randomUUID(), token.secret(), StudyStore.revisionOf(plan), plan, memory);
        services.studies().create(view.id(), token, plan);
        transaction.commit();
        return view;
    }

    private StudyView view(UUID id, @Nullable String token, String revision, StudyPlan plan, MemoryReservation memory) {
        StudyLoader loader = new StudyLoader(plan, services, memory);
        Findings findings = plan.groups().size() > 1 ? loader.findingsToDiagnose() : loader.findings();
        return new StudyView(id, token, revision, plan, FindingsView.of(findings), Plots.of(findings));
    }

    private StudyLoader loader(UUID id, MemoryReservation memory) {
        return new StudyLoader(planOf(id), services, memory);
    }

    private StudyPlan planOf(UUID id) {
        return services.studies().get(id).plan();
    }
}

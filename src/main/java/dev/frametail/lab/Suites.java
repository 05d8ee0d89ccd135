package dev.frametail.lab;

import dev.frametail.analysis.StudyPlan;
import dev.frametail.analysis.SuiteLayout;
import dev.frametail.job.JobExecutor;
import dev.frametail.job.MemoryReservation;
import dev.frametail.report.SuiteFindings;
import dev.frametail.report.bundle.Bundle;
import dev.frametail.report.html.ChartStyle;
import dev.frametail.report.html.SuiteReport;
import dev.frametail.run.Token;
import io.vertx.core.Future;
import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Making, changing and reading suites. One is stored as a study whose groups have scenes, so {@link Studies} deletes it
 * and draws its runs, and backups hold it.
 */
public final class Suites {
    private final LabServices services;
    private final JobExecutor jobs;
    private final SuiteCache cache;

    Suites(LabServices services, JobExecutor jobs, SuiteCache cache) {
        this.services = services;
        this.jobs = jobs;
        this.cache = cache;
    }

    /** If no group has a scene, the runs are arranged by their logs' folders, in the layout given or else detected. */
    public Future<SuiteView> create(StudyPlan given, @Nullable SuiteLayout layout) {
        return jobs.submit(memory -> {
            services.limits().checkSuite(given);
            List<String> misplaced = new ArrayList<>();
            StudyPlan plan = given.scenes().isEmpty() ? arranged(given, layout, misplaced, memory) : given;
            services.limits().checkSuite(plan);
            String revision = StudyStore.revisionOf(plan);
            SuiteFindings findings = findings(revision, plan, memory);
            UUID id = UUID.randomUUID();
            Token token = Token.random();
            services.studies().create(id, token, plan);
            return new SuiteView(id, token.secret(), misplaced, revision, plan, findings);
        });
    }

    /** Fails with a {@link StudyChangedException} if the stored revision is not an expected one. */
    public Future<SuiteView> replace(UUID id, Token token, Predicate<String> isExpectedRevision, StudyPlan plan) {
        return jobs.submit(memory -> {
            services.studies().get(id).requireToken(token);
            services.limits().checkSuite(plan);
            SuiteView view = view(id, StudyStore.revisionOf(plan), plan, memory);
            services.studies().replace(id, isExpectedRevision, plan);
            return view;
        });
    }

    public Future<SuiteView> view(UUID id) {
        return read(id, Function.identity());
    }

    /** Makes something of a suite, off the event loop. */
    public <T> Future<T> read(UUID id, Function<SuiteView, T> reader) {
        return jobs.submit(memory -> {
            StudyStore.Stored stored = services.studies().get(id);
            return reader.apply(view(id, stored.revision(), stored.plan(), memory));
        });
    }

    public Future<Path> writeReport(UUID id, ChartStyle style, Path file) {
        return jobs.submit(memory -> {
            StudyPlan plan = services.studies().get(id).plan();
            SuiteReport report = new SuiteReport();
            SuiteFindings findings = loader(plan, memory).findings(plan, report::add);
            try (Writer out = Files.newBufferedWriter(file)) {
                report.write(findings, style, out);
            }
            return file;
        });
    }

    public Future<Path> writeBundle(UUID id, ChartStyle style, Path file) {
        return jobs.submit(memory -> {
            StudyPlan plan = services.studies().get(id).plan();
            SuiteReport report = new SuiteReport();
            SuiteLoader loader = loader(plan, memory);
            SuiteFindings findings = loader.findings(plan, report::add);
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
                Bundle.write(plan, findings, report, style, loader::original, out);
            }
            return file;
        });
    }

    private StudyPlan arranged(
            StudyPlan given, @Nullable SuiteLayout layout, List<String> misplaced, MemoryReservation memory) {
        SuiteLoader loader = loader(given, memory);
        List<SuiteLayout.Folder> folders = SuiteLayout.foldersOf(given.runs(), loader::pathOf, misplaced);
        SuiteLayout found = layout != null
                ? layout
                : SuiteLayout.detect(folders, run -> {
                    memory.releaseAll();
                    return Optional.of(loader.read(run));
                });
        return given.withGroups(found.arrange(folders));
    }

    private SuiteView view(UUID id, String revision, StudyPlan plan, MemoryReservation memory) {
        return new SuiteView(id, null, List.of(), revision, plan, findings(revision, plan, memory));
    }

    private SuiteFindings findings(String revision, StudyPlan plan, MemoryReservation memory) {
        SuiteFindings findings = cache.get(revision);
        if (findings == null) {
            findings = loader(plan, memory).findings(plan, (scene, result) -> {});
            cache.put(revision, findings);
        }
        return findings;
    }

    private SuiteLoader loader(StudyPlan plan, MemoryReservation memory) {
        return new SuiteLoader(plan, services.logs(), memory);
    }
}

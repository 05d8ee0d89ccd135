package dev.frametail.cli;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.recording.Channel;
import dev.frametail.report.document.Document;
import dev.frametail.report.export.Bundle;
import dev.frametail.report.sections.Reports;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.zip.ZipFile;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flag that writes reports. */
final class ReportFlags {
    private static final String PAGE_IN_ZIP = "report.html";

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description =
                    "Write a report: one page as OUT.html, or all that it takes to recompute it as OUT.zip. May be given twice.")
    private List<Path> reports = new ArrayList<>();

    @Mixin
    private SharingFlags sharing;

    /** Writes a report's zip, and leaves {@code out} open. */
    @FunctionalInterface
    interface Zip {
        void writeTo(OutputStream out) throws IOException;
    }

    boolean isWanted() {
        return !reports.isEmpty();
    }

    boolean includeLogs() {
        return reports.stream().anyMatch(ReportFlags::isZip);
    }

    /** A report diagnoses each run. */
    Set<Channel> channels() {
        return reports.isEmpty() ? Set.of() : Channel.ALL;
    }

    void write(StudyPlan plan, Analysis findings, Inputs logs) {
        checkNames(logs::includes);
        Analysis shared = isWanted() && !sharing.sharesNames() ? findings.withoutProgramNames() : findings;
        write(() -> Reports.study(shared), zip -> Bundle.write(plan, shared, originals(logs), zip));
    }

    Bundle.Originals originals(Inputs logs) {
        return logs.originals(sharing.sharesNames());
    }

    void checkNames(Predicate<Path> isInput) {
        reports.forEach(report -> ReportFile.checkName(report, List.of(".html", ".zip"), isInput));
    }

    /** A zip holds the page too, so with both the page is made only once. */
    void write(Supplier<Document> page, Zip bundle) {
        List<Path> zips = reports.stream().filter(ReportFlags::isZip).toList();
        for (Path report : zips) {
            ReportFile.replace(report, file -> {
                try (OutputStream zip = new BufferedOutputStream(Files.newOutputStream(file))) {
                    bundle.writeTo(zip);
                }
            });
        }
        for (Path report : reports.stream().filter(path -> !isZip(path)).toList()) {
            if (zips.isEmpty()) {
                ReportFile.replace(report, page.get());
            } else {
                ReportFile.replace(report, file -> copyPage(zips.get(0), file));
            }
        }
    }

    private static void copyPage(Path bundle, Path page) throws IOException {
        try (ZipFile zip = new ZipFile(bundle.toFile())) {
            Files.copy(zip.getInputStream(zip.getEntry(PAGE_IN_ZIP)), page);
        }
    }

    private static boolean isZip(Path report) {
        return report.toString().toLowerCase(Locale.ROOT).endsWith(".zip");
    }
}

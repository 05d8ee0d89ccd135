package dev.frametail.cli;

import dev.frametail.recording.BadInputException;
import dev.frametail.report.document.Document;
import dev.frametail.report.render.HtmlRenderer;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Predicate;

/** Writes a report so that it costs neither an input nor, if it fails, an earlier report. */
final class ReportFile {
    @FunctionalInterface
    interface Content {
        void writeTo(Path file) throws IOException;
    }

    private ReportFile() {}

    /** A forgotten file name must not cost the log that follows the flag. */
    static void checkName(Path report, List<String> endings, Predicate<Path> isInput) {
        String name = report.toString().toLowerCase(Locale.ROOT).replaceFirst("\\.htm$", ".html");
        if (endings.stream().noneMatch(name::endsWith) || isInput.test(report)) {
            throw BadInputException.invalid(report + ": a report's name must end in " + String.join(" or ", endings)
                    + ", and not be one of the inputs");
        }
    }

    static void replace(Path report, Document page) {
        replace(report, file -> {
            try (Writer html = Files.newBufferedWriter(file)) {
                HtmlRenderer.write(page, html);
            }
        });
    }

    static void replace(Path report, Content content) {
        try {
            replaceWhole(report, content);
        } catch (IOException e) {
            throw BadInputException.invalid(report + ": cannot be written: " + FileErrors.describe(e));
        }
    }

    private static void replaceWhole(Path report, Content content) throws IOException {
        Path partial = report.resolveSibling(".frametail-" + UUID.randomUUID() + ".partial");
        // Ctrl-C ends the JVM without running the finally block.
        partial.toFile().deleteOnExit();
        try {
            content.writeTo(partial);
            Files.move(partial, report, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}

package dev.frametail.cli;

import dev.frametail.recording.BadInputException;
import dev.frametail.report.document.Document;
import dev.frametail.report.export.RunSheet;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@link OutputFlags} for a command whose runs also make a table for a spreadsheet. */
final class SheetOutputFlags {
    @Mixin
    private OutputFlags others;

    @Option(names = "--csv", description = "Print one row for each run, for a spreadsheet.")
    private boolean csv;

    boolean isMarkdown() {
        return others.isMarkdown();
    }

    boolean isCsv() {
        return csv;
    }

    /** Whether the output is for a person, and neither JSON nor CSV. */
    boolean isText() {
        return !csv && !others.isJson();
    }

    void print(PrintWriter out, Supplier<Object> asJson, Supplier<RunSheet> asSheet, Supplier<Document> asDocument)
            throws IOException {
        if (!csv) {
            others.print(out, asJson, asDocument);
        } else if (others.isGiven()) {
            throw BadInputException.invalid("give only one of --json, --markdown and --csv");
        } else {
            asSheet.get().writeCsv(out);
        }
    }
}

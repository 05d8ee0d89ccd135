package dev.frametail.cli;

import dev.frametail.recording.BadInputException;
import dev.frametail.report.bundle.RunSheet;
import dev.frametail.report.text.Page;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.function.Consumer;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@link OutputFlags} for a command whose runs also make a table for a spreadsheet. */
final class SheetOutputFlags {
    @Mixin
    private OutputFlags others;

    @Option(names = "--csv", description = "Print one row for each run, for a spreadsheet.")
    private boolean csv;

    boolean isCsv() {
        return csv;
    }

    /** Whether the output is for a person, and neither JSON nor CSV. */
    boolean isText() {
        return !csv && !others.isJson();
    }

    void print(PrintWriter out, Supplier<Object> asJson, Supplier<RunSheet> asSheet, Consumer<Page> asTables)
            throws IOException {
        if (!csv) {
            others.print(out, asJson, asTables);
        } else if (others.isGiven()) {
            throw BadInputException.invalid("give only one of --json, --markdown and --csv");
        } else {
            asSheet.get().writeCsv(out);
        }
    }
}

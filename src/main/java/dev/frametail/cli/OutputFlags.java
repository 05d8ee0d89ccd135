package dev.frametail.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.frametail.recording.BadInputException;
import dev.frametail.report.ReportJson;
import dev.frametail.report.text.Page;
import java.io.PrintWriter;
import java.util.function.Consumer;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** The flags that choose what goes to standard output. */
final class OutputFlags {
    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Option(names = "--markdown", description = "Print Markdown, for a pull request.")
    private boolean markdown;

    boolean isJson() {
        return json;
    }

    boolean isGiven() {
        return json || markdown;
    }

    void print(PrintWriter out, Supplier<Object> asJson, Consumer<Page> asTables) throws JsonProcessingException {
        if (json && markdown) {
            throw BadInputException.invalid("give --json or --markdown, not both");
        }
        if (json) {
            out.println(ReportJson.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(asJson.get()));
        } else {
            Page page = new Page(markdown);
            asTables.accept(page);
            out.print(page);
        }
        out.flush();
    }
}

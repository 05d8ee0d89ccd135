package dev.frametail.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.frametail.recording.BadInputException;
import dev.frametail.report.ReportJson;
import dev.frametail.report.document.Document;
import dev.frametail.report.render.MarkdownRenderer;
import dev.frametail.report.render.TextRenderer;
import java.io.PrintWriter;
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

    boolean isMarkdown() {
        return markdown;
    }

    void check() {
        if (json && markdown) {
            throw BadInputException.invalid("give --json or --markdown, not both");
        }
    }

    boolean isGiven() {
        return json || markdown;
    }

    void print(PrintWriter out, Supplier<Object> asJson, Supplier<Document> asDocument) throws JsonProcessingException {
        check();
        if (json) {
            out.println(ReportJson.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(asJson.get()));
        } else {
            out.print((markdown ? new MarkdownRenderer() : new TextRenderer()).render(asDocument.get()));
        }
        out.flush();
    }
}

package dev.frametail.cli;

import static dev.frametail.analysis.Phrases.number;
import static dev.frametail.report.Wording.count;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.frametail.load.Delays;
import dev.frametail.load.Load;
import dev.frametail.load.LoadPlan;
import dev.frametail.load.LoadPlan.Mode;
import dev.frametail.load.LoadResult;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Block.Paragraph;
import dev.frametail.report.document.Block.Table;
import dev.frametail.report.document.Cell;
import dev.frametail.report.document.Document;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "load",
        description = "Loads a server of yours with synthetic streams, to see what it can carry.",
        abbreviateSynopsis = true,
        sortOptions = false)
final class LoadCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Option(
            names = "--server",
            required = true,
            paramLabel = "URL",
            description = "Such as http://127.0.0.1:8080. Repeat it to spread the streams over several nodes.")
    private List<URI> servers;

    @Option(names = "--streams", paramLabel = "N", description = "Streams at once, up to 50,000. Default: 100.")
    private int streams = 100;

    @Option(names = "--seconds", paramLabel = "N", description = "How long they send, up to 600. Default: 10.")
    private int seconds = 10;

    @Option(
            names = "--warm-up",
            paramLabel = "N",
            description = "Seconds of sending before that, not measured, up to 600. Default: 0.")
    private int warmUp;

    @Option(
            names = "--flat-out",
            description = "Send each batch of 60 as soon as the last is answered, instead of one a second.")
    private boolean flatOut;

    @Option(names = "--no-store", description = "Leave the database out. Stored runs are otherwise deleted at the end.")
    private boolean noStore;

    @Option(names = "--no-stats", description = "Ask for no live figures, only for each run's result.")
    private boolean noStats;

    @Option(
            names = "--resume",
            description = "Resume after a lost connection, on another node if there is one, instead of failing.")
    private boolean resume;

    @Mixin
    private OutputFlags output;

    @Override
    public Integer call() throws IOException {
        require(
                servers.stream()
                        .allMatch(server -> server.getHost() != null
                                && String.valueOf(server.getScheme()).matches("https?")),
                "--server must be an http or https address");
        require(streams >= 1 && streams <= LoadPlan.MAX_STREAMS, "--streams must be from 1 to " + LoadPlan.MAX_STREAMS);
        require(seconds >= 1 && seconds <= LoadPlan.MAX_SECONDS, "--seconds must be from 1 to " + LoadPlan.MAX_SECONDS);
        require(warmUp >= 0 && warmUp <= LoadPlan.MAX_SECONDS, "--warm-up must be from 0 to " + LoadPlan.MAX_SECONDS);
        LoadResult result;
        boolean isWhole;
        try (CtrlC ctrlC = new CtrlC();
                Load load = new Load(new LoadPlan(servers, streams, warmUp, seconds, modes()))) {
            ctrlC.whenPressed(load::interrupt);
            if (load.open()) {
                load.send();
            }
            result = load.finish();
            isWhole = !ctrlC.isPressed();
        }
        if (isWhole && result.batches() > 0) {
            output.print(command.commandLine().getOut(), () -> result, () -> document(result));
        }
        if (result.firstFailure() != null || result.exact() < streams) {
            String why = result.firstFailure() == null ? "a result was not exact" : result.firstFailure();
            Main.complain(
                    command.commandLine(), servers.stream().map(URI::toString).collect(joining(", ")) + ": " + why);
            return ExitStatus.FAILED;
        }
        return ExitStatus.DONE;
    }

    private Set<Mode> modes() {
        Map<Mode, Boolean> flags =
                Map.of(Mode.FLAT_OUT, flatOut, Mode.NO_STORE, noStore, Mode.NO_STATS, noStats, Mode.RESUME, resume);
        return flags.keySet().stream().filter(flags::get).collect(toSet());
    }

    private static Document document(LoadResult result) {
        Delays resumed = result.resumed();
        return Document.of(
                Paragraph.of(count(result.batches()) + " batches answered, "
                        + count(Math.round(result.batchesPerSecond())) + " a second. " + count(result.exact()) + " of "
                        + count(result.streams()) + " results are exact."),
                new Table(
                        "",
                        "",
                        "lr",
                        List.of("ms from due to", "median", "P99", "worst"),
                        List.of(row("answered", result.answered()), row("known durable", result.durable()))),
                resumed == null
                        ? Block.NONE
                        : Paragraph.of("Resumes: " + count(resumed.count())
                                + ". From a lost connection, half took up to " + number(resumed.medianMs())
                                + " ms, and the slowest " + number(resumed.worstMs()) + " ms."));
    }

    private static List<Cell> row(String name, @Nullable Delays delays) {
        Stream<String> cells = delays == null
                ? Stream.of(name, "-", "-", "-")
                : Stream.of(name, number(delays.medianMs()), number(delays.p99Ms()), number(delays.worstMs()));
        return cells.map(Cell::of).toList();
    }

    private void require(boolean valid, String rule) {
        if (!valid) {
            throw new ParameterException(command.commandLine(), rule);
        }
    }
}

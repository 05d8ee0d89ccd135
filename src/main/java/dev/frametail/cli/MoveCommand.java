package dev.frametail.cli;

import dev.frametail.client.Api;
import dev.frametail.client.ServerAddress;
import dev.frametail.project.Inventory;
import dev.frametail.project.Projects;
import dev.frametail.server.settings.Setting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "move",
        description =
                "Moves visitors' runs and studies on a server into a project, which makes them private. For the operator.",
        abbreviateSynopsis = true,
        sortOptions = false)
final class MoveCommand implements Callable<Integer> {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    @Spec
    private CommandSpec command;

    @Option(names = "--server", required = true, paramLabel = "URL", description = "Such as http://127.0.0.1:8080.")
    private String server;

    @Option(names = "--project", paramLabel = "ID", description = "Where to. Default: " + Projects.FIRST + ".")
    private String project = Projects.FIRST;

    @Option(
            names = "--tag",
            paramLabel = "NAME=VALUE",
            description = "The runs that have this tag. If repeated, all of the tags.")
    private Map<String, String> tags = new LinkedHashMap<>();

    @Option(names = "--id", paramLabel = "ID", description = "This run, study or suite. May be repeated.")
    private List<String> ids = new ArrayList<>();

    @Option(names = "--all", description = "All that visitors have stored.")
    private boolean all;

    @Option(
            names = "--before",
            paramLabel = "DAY",
            description = "Only what is older than this day, such as 2026-01-31.")
    private @Nullable String before;

    @Mixin
    private KeyFlags keys;

    @Override
    public Integer call() {
        if (tags.isEmpty() && ids.isEmpty() && !all) {
            throw new ParameterException(command.commandLine(), "say what to move, with --tag, --id or --all");
        }
        ServerAddress address = ServerAddress.parse(server);
        Map<String, Object> choice = new HashMap<>(Map.of("tags", tags, "ids", ids, "all", all));
        if (before != null) {
            choice.put("before", before);
        }
        Inventory.Moved moved = new Api(
                        address,
                        keys.naming(address, Setting.OPERATOR_TOKEN.variable()).keyFor(address),
                        PATIENCE)
                .post("/projects/" + Api.encode(project) + "/moves", choice, Inventory.Moved.class);
        command.commandLine()
                .getOut()
                .println(
                        "Moved into " + project + ": " + moved.runs() + (moved.runs() == 1 ? " run and " : " runs and ")
                                + moved.studies() + (moved.studies() == 1 ? " study." : " studies."));
        return ExitStatus.DONE;
    }
}

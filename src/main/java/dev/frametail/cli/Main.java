package dev.frametail.cli;

import dev.frametail.analysis.RunSummary;
import dev.frametail.client.ClientException;
import dev.frametail.database.DatabaseException;
import dev.frametail.database.backup.BackupException;
import dev.frametail.platform.ConsoleWriter;
import dev.frametail.platform.Platform;
import dev.frametail.recording.BadInputException;
import dev.frametail.report.ReportJson;
import dev.frametail.report.Wording;
import dev.frametail.server.StartException;
import dev.frametail.server.settings.SettingException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code frametail} command. Any failure ends in one line on standard error and an {@link ExitStatus}. */
@Command(
        name = "frametail",
        description = "Average FPS hides stutter. Frametail shows it, exactly and live.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class)
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            ServeCommand.class,
            RecordCommand.class,
            AnalyzeCommand.class,
            ExplainCommand.class,
            CompareCommand.class,
            SuiteCommand.class,
            HistoryCommand.class,
            AlignCommand.class,
            LoadCommand.class,
            StreamCommand.class,
            ImportCommand.class,
            MoveCommand.class,
            BackupCommand.class,
            RestoreCommand.class);

    private Main() {}

    public static void main(String[] args) {
        if (List.of(args).contains("--json")) {
            new JsonPreparation().start();
        }
        // No flag is a date or an SQL type, and picocli would load converters for all of them.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        StandardOutput out = new StandardOutput();
        Platform.CURRENT
                .obeysAnsi()
                .ifPresent(obeys -> System.getProperties().putIfAbsent("picocli.ansi", obeys.toString()));
        CommandLine command = commandLine(args)
                .setOut(ConsoleWriter.of(out, Platform.CURRENT.charsetOf("stdout")))
                .setErr(ConsoleWriter.of(System.err, Platform.CURRENT.charsetOf("stderr")));
        try {
            int status = command.execute(args);
            command.getOut().flush();
            String failure = out.failure();
            if (failure != null) {
                complain(command, "the output could not be written: " + failure);
            }
            CtrlC.exit(failure == null ? status : ExitStatus.FAILED);
        } catch (OutOfMemoryError e) {
            // Left alone, the JVM would exit with the status of a failed gate.
            complain(command, "out of memory; allow more with JAVA_OPTS=-Xmx4g");
            CtrlC.exit(ExitStatus.FAILED);
        }
    }

    static CommandLine commandLine(String... args) {
        CommandLine frametail = new CommandLine(new Main());
        commandsFor(args).forEach(command -> frametail.addSubcommand(new CommandLine(command)));
        return frametail
                .registerConverter(Path.class, Main::pathOf)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((mistake, given) -> misused(mistake, List.of(given)))
                .setExecutionExceptionHandler((failure, command, parsed) -> failed(failure, command));
    }

    /** Picocli builds each command by reflection, which slows start-up, so only the named one is registered. */
    private static List<Class<?>> commandsFor(String[] args) {
        for (Class<?> command : COMMANDS) {
            if (args.length > 0
                    && args[0].equals(command.getAnnotation(Command.class).name())) {
                return List.of(command);
            }
        }
        return COMMANDS;
    }

    private static Path pathOf(String given) {
        try {
            return Path.of(given);
        } catch (InvalidPathException e) {
            throw new CommandLine.TypeConversionException(FileErrors.describe(e));
        }
    }

    private static int misused(ParameterException mistake, List<String> arguments) {
        CommandLine command = mistake.getCommandLine();
        if (command.getParseResult() != null
                && command.getParseResult().originalArgs().isEmpty()) {
            command.usage(command.getErr());
        } else {
            complain(
                    command,
                    mistake.getMessage() + "; see '" + command.getCommandSpec().qualifiedName() + " --help'");
        }
        return command.getCommand() instanceof RecordCommand
                ? RecordCommand.playUnrecorded(command, arguments, ExitStatus.BAD_INPUT)
                : ExitStatus.BAD_INPUT;
    }

    private static int failed(Exception failure, CommandLine command) {
        if (failure instanceof InvalidPathException path) {
            complain(command, FileErrors.describe(path));
            return ExitStatus.BAD_INPUT;
        }
        boolean isBadInput = failure instanceof SettingException
                || failure instanceof BadInputException
                || failure instanceof BackupException
                || (failure instanceof ClientException refused && refused.isBadInput());
        boolean isExplained = isBadInput
                || failure instanceof ClientException
                || failure instanceof DatabaseException
                || failure instanceof StartException;
        complain(command, isExplained ? String.valueOf(failure.getMessage()) : failure.toString());
        if (failure instanceof BadInputException refusal) {
            Remedies.tell(refusal, command.getParseResult().originalArgs(), command.getErr());
        }
        return isBadInput ? ExitStatus.BAD_INPUT : ExitStatus.FAILED;
    }

    static void complain(CommandLine command, String cause) {
        command.getErr().println("frametail: " + Wording.printable(cause));
    }

    /** Jackson takes as long to start as a short log takes to analyse, so it starts meanwhile on another core. */
    private static final class JsonPreparation extends Thread {
        JsonPreparation() {
            super("frametail-json");
            setDaemon(true);
        }

        @Override
        public void run() {
            ReportJson.MAPPER.writerFor(RunSummary.class);
        }
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"frametail " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}

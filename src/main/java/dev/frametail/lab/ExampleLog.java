package dev.frametail.lab;

import dev.frametail.analysis.Method;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.SyntheticGame;
import dev.frametail.diagnosis.SyntheticGame.Stall;
import dev.frametail.job.TempFiles;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Condition;
import dev.frametail.recording.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** A made-up log to try the diagnosis on: a game that its graphics card limits, with a few stalls of each kind. */
final class ExampleLog {
    private static final long SEED = 2026;
    private static final int FRAMES = 5400;
    private static final Map<Integer, Stall> STALLS = Map.of(
            610, new Stall(Cause.CPU, 58),
            1290, new Stall(Cause.GPU, 34),
            1930, new Stall(Cause.CPU, 104),
            2010, new Stall(Cause.CPU, 49),
            2870, new Stall(Cause.WAIT, 46),
            3560, new Stall(Cause.GPU, 47),
            4150, new Stall(Cause.CPU, 71),
            4930, new Stall(Cause.GPU, 29));

    private ExampleLog() {}

    /** Stores the log, and gives the plan of a study of it alone. */
    static StudyPlan make(ImportTransaction transaction, TempFiles.Folder folder) throws IOException {
        String csv = new SyntheticGame(5.5, 11, 1, true, 0, STALLS).presentMonLog(SEED, FRAMES);
        Path file = Files.writeString(folder.newFile(), csv);
        UUID log = transaction.log("synthetic-game.csv", new LogSize(FRAMES, (long) FRAMES * Channel.ALL.size()), file);
        StudyPlan.Run run =
                new StudyPlan.Run(Plans.fileOf(log), 0, ReadOptions.AUTOMATIC, Scene.WHOLE, false, Map.of());
        return new StudyPlan(
                "Synthetic example: a simulated game",
                Method.DEFAULT,
                new TreeMap<>(Map.of(
                        Condition.APPLICATION.key(), "None: a simulated game",
                        Condition.TOOL.key(), "Frametail's synthetic example")),
                List.of(new StudyPlan.Group("Synthetic game", Map.of(), List.of(run))));
    }
}

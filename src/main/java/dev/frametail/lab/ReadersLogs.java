package dev.frametail.lab;

import dev.frametail.analysis.StudyPlan;
import dev.frametail.job.TempFiles;
import dev.frametail.logs.RecordingFile;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.report.export.Bundle;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * The logs of a report's zip. An original may hold a login id, a command line or an address, so each run whose original
 * is not to be given out is there as a recording file, which gives the same figures.
 */
final class ReadersLogs implements Bundle.Originals {
    private final boolean sharesNames;
    private final Loader loader;
    private final TempFiles.Folder folder;
    private final Map<String, StudyPlan.Run> recorded = new HashMap<>();
    private final StudyPlan plan;

    ReadersLogs(StudyPlan stored, Set<UUID> originals, boolean sharesNames, Loader loader, TempFiles.Folder folder) {
        this.sharesNames = sharesNames;
        this.loader = loader;
        this.folder = folder;
        this.plan = stored.withRuns(run -> originals.contains(Plans.idOf(run)) ? run : asRecording(run));
    }

    /** The plan to write into the zip. */
    StudyPlan plan() {
        return plan;
    }

    @Override
    public Bundle.Original find(StudyPlan.Run run, Set<String> measured) throws IOException {
        StudyPlan.Run stored = recorded.get(run.file());
        if (stored == null) {
            return loader.originals(sharesNames).find(run, measured);
        }
        Recording recording = loader.recordingToExport(stored);
        return new Bundle.Original(
                recording.name().replaceFirst("(?i)(\\.(csv|tsv|txt|log|hml|json|gz))+$", "") + ".recording.json",
                () -> {
                    Path file = folder.newFile();
                    try (Writer out = Files.newBufferedWriter(file)) {
                        RecordingFile.write(sharesNames ? recording : recording.withoutProgramNames(), out);
                    }
                    return Files.newInputStream(file, StandardOpenOption.DELETE_ON_CLOSE);
                },
                recording.name());
    }

    private StudyPlan.Run asRecording(StudyPlan.Run run) {
        String file = run.file() + " " + run.index() + " " + run.read();
        recorded.put(file, run);
        return new StudyPlan.Run(file, 0, ReadOptions.AUTOMATIC, run.scene(), run.validation(), run.conditions());
    }
}

package dev.frametail.lab;

import dev.frametail.job.TempFiles;
import dev.frametail.project.Things;
import dev.frametail.run.live.Runs;
import dev.frametail.run.store.FinishedRuns;

/** What all of the lab's jobs share. */
record LabServices(
        LogStore logs,
        StudyStore studies,
        StudyLogs studyLogs,
        Things things,
        Runs runs,
        FinishedRuns finishedRuns,
        LabCache cache,
        TempFiles tempFiles,
        LabLimits limits) {}

package dev.frametail.lab;

import dev.frametail.job.TempFiles;
import dev.frametail.run.live.Runs;
import dev.frametail.run.store.FinishedRuns;

/** What all of the lab's jobs share. */
record LabServices(
        LogStore logs,
        StudyStore studies,
        Runs runs,
        FinishedRuns finishedRuns,
        LabCache cache,
        TempFiles tempFiles,
        LabLimits limits) {}

package dev.frametail.report.export;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.report.ReportJson;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a report's logs were called when it was made. */
final class LogNames {
    private static final int LARGEST_FINDINGS_BYTES = 4 << 20;

    private final Map<String, String> byEntry = new HashMap<>();

    private LogNames() {}

    /** Older reports do not list the names in the plan's file, so they are taken from the findings. */
    static LogNames of(StudyPlan plan, JsonNode planFile, Bundle.@Nullable Opener findings) throws IOException {
        LogNames names = new LogNames();
        if (planFile.has(Bundle.LOG_NAMES) || findings == null) {
            planFile.path(Bundle.LOG_NAMES)
                    .properties()
                    .forEach(name ->
                            names.byEntry.put(name.getKey(), name.getValue().asText()));
            return names;
        }
        try (InputStream in = findings.open()) {
            names.addFrom(plan, ReportJson.MAPPER.readTree(in.readNBytes(LARGEST_FINDINGS_BYTES)));
        } catch (JsonProcessingException e) {
            // Damaged or oversized findings lose only the names: the study itself can still be opened.
        }
        return names;
    }

    String nameOf(String entry) {
        String name = byEntry.getOrDefault(entry, "");
        return name.isEmpty() ? entry.substring(entry.lastIndexOf('/') + 1) : name;
    }

    /** A name is used only if it matches the run's zip entry, since a plan edited by hand differs from its findings. */
    private void addFrom(StudyPlan plan, JsonNode findings) {
        EntryNames entries = new EntryNames(Bundle.LOGS);
        for (int group = 0; group < plan.groups().size(); group++) {
            List<StudyPlan.Run> runs = plan.groups().get(group).runs();
            for (int run = 0; run < runs.size(); run++) {
                String entry = runs.get(run).file();
                String name = logNameOf(
                        findings.path("groups").path(group).path("runs").path(run));
                if (!byEntry.containsKey(entry)) {
                    byEntry.put(entry, entries.claim(name).equals(entry) ? name : "");
                }
            }
        }
    }

    /** Removes the run number that CapFrameX's reader appends, since reading the log appends it again. */
    private static String logNameOf(JsonNode result) {
        String name = result.path("name").asText();
        return result.path("format").asText().startsWith("capframex") ? name.replaceFirst(", run \\d+$", "") : name;
    }
}

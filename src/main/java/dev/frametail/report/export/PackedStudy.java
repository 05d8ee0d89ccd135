package dev.frametail.report.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.recording.BadInputException;
import dev.frametail.report.ReportJson;
import java.io.IOException;
import java.io.InputStream;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The study in a report's files, whether they are still in their zip, unpacked, or zipped again inside a folder.
 *
 * @param folder where its plan lies: nothing, or a path that ends in {@code /}
 * @param logs by the {@code file} of the plan's runs
 * @param strangers the paths of files that lie among the report's and are no part of it
 */
public record PackedStudy(String folder, StudyPlan plan, Map<String, Log> logs, List<String> strangers) {
    private static final int LARGEST_PLAN_BYTES = 4 << 20;

    /** Where a log lies now, and what it was called when the report was made. */
    public record Log(String path, String name) {}

    /**
     * The reports among some files.
     *
     * @param files by their paths, with {@code /} after each folder
     * @throws BadInputException if the study is damaged, or a log of it is missing
     */
    public static List<PackedStudy> allIn(Map<String, Bundle.Opener> files) throws IOException {
        List<PackedStudy> reports = new ArrayList<>();
        NavigableMap<String, Bundle.Opener> sorted = new TreeMap<>(files);
        for (Map.Entry<String, Bundle.Opener> file : sorted.entrySet()) {
            String folder = file.getKey().substring(0, file.getKey().lastIndexOf('/') + 1);
            if (file.getKey().equals(folder + Bundle.PLAN_ENTRY)
                    && (files.containsKey(folder + Bundle.SPEC_ENTRY)
                            || !below(folder + Bundle.LOGS, sorted).isEmpty())) {
                read(folder, readPlanFile(file.getValue()), below(folder, sorted))
                        .ifPresent(reports::add);
            }
        }
        return reports;
    }

    /** Whether the report wrote this file itself, as it does its figures and its cleaned frames. */
    public boolean wrote(String path) {
        return path.startsWith(folder) && Bundle.isDerived(path.substring(folder.length()));
    }

    private static Map<String, Bundle.Opener> below(String folder, NavigableMap<String, Bundle.Opener> files) {
        return files.subMap(folder, folder + Character.MAX_VALUE);
    }

    static byte[] readPlanFile(Bundle.Opener file) throws IOException {
        try (InputStream in = file.open()) {
            byte[] json = in.readNBytes(LARGEST_PLAN_BYTES + 1);
            if (json.length > LARGEST_PLAN_BYTES) {
                throw new BadInputException(
                        BadInputException.Kind.TOO_LARGE,
                        Bundle.PLAN_ENTRY + " unpacks to more than " + (LARGEST_PLAN_BYTES >> 20) + " MiB");
            }
            return json;
        }
    }

    private static Optional<PackedStudy> read(String folder, byte[] json, Map<String, Bundle.Opener> files)
            throws IOException {
        StudyPlan plan = ReportJson.readPlan(json);
        JsonNode document = ReportJson.MAPPER.readTree(json);
        if (!document.has("groups")) {
            // Another program's study.json.
            return Optional.empty();
        }
        Map<String, String> pathsByEntry = new HashMap<>();
        files.keySet().forEach(path -> pathsByEntry.put(composed(path.substring(folder.length())), path));
        LogNames names = LogNames.of(plan, document, files.get(folder + Bundle.FINDINGS_ENTRY));
        Map<String, Log> logs = new HashMap<>();
        for (StudyPlan.Run run : plan.runs()) {
            String path = pathsByEntry.get(composed(run.file()));
            if (path == null) {
                throw BadInputException.invalid(
                        folder + Bundle.PLAN_ENTRY + " names " + run.file() + ", which the report lacks");
            }
            logs.put(run.file(), new Log(path, names.nameOf(run.file())));
        }
        logs.keySet().forEach(entry -> pathsByEntry.remove(composed(entry)));
        pathsByEntry.keySet().removeIf(Bundle::isDerived);
        return Optional.of(new PackedStudy(
                folder, plan, logs, pathsByEntry.values().stream().sorted().toList()));
    }

    /** macOS may split an accent from its letter as it unpacks. */
    private static String composed(String path) {
        return Normalizer.normalize(path, Normalizer.Form.NFC);
    }
}

package dev.frametail.analysis;

import dev.frametail.logs.NaturalOrder;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Condition;
import dev.frametail.recording.Recording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Which of the two folders above a suite's logs names the scene, and which the configuration. */
public enum SuiteLayout {
    SCENE_FIRST("scene/configuration"),
    CONFIGURATION_FIRST("configuration/scene");

    /** A lead that one misplaced log cannot give. No more logs are read once a layout has it. */
    private static final int DECISIVE_LEAD = 3;

    private final String key;

    SuiteLayout(String key) {
        this.key = key;
    }

    /** The runs that lie in {@code outer/inner}, or below it. */
    public record Folder(String outer, String inner, List<StudyPlan.Run> runs) {}

    public static SuiteLayout named(String key) {
        return Arrays.stream(values())
                .filter(layout -> layout.key.equals(key))
                .findFirst()
                .orElseThrow(() -> BadInputException.invalid(
                        "layout must be " + SCENE_FIRST + " or " + CONFIGURATION_FIRST + ", not '" + key + "'"));
    }

    /**
     * The layout in which each scene's logs are of one program.
     *
     * @param read gives a run's log, or nothing if it has no frames; it is asked for as few as it takes
     * @throws BadInputException with the option {@code layout}, if the logs do not tell
     */
    public static SuiteLayout detect(List<Folder> folders, Function<StudyPlan.Run, Optional<Recording>> read) {
        Map<String, String> byOuter = new HashMap<>();
        Map<String, String> byInner = new HashMap<>();
        int leadOfSceneFirst = 0;
        for (Folder folder : folders) {
            String program = folder.runs().stream()
                    .flatMap(run -> read.apply(run).stream())
                    .findFirst()
                    .map(log -> log.conditions().get(Condition.APPLICATION.key()))
                    .orElse(null);
            if (program != null) {
                leadOfSceneFirst += mismatches(byInner, folder.inner(), program);
                leadOfSceneFirst -= mismatches(byOuter, folder.outer(), program);
            }
            if (Math.abs(leadOfSceneFirst) >= DECISIVE_LEAD) {
                break;
            }
        }
        if (leadOfSceneFirst == 0) {
            Folder first = folders.get(0);
            throw new BadInputException(
                    BadInputException.Kind.INVALID,
                    "the logs do not tell which folders are the scenes: give --layout " + SCENE_FIRST + " if '"
                            + first.outer() + "' is one, or --layout " + CONFIGURATION_FIRST + " if '" + first.inner()
                            + "' is",
                    List.of("layout"));
        }
        return leadOfSceneFirst > 0 ? SCENE_FIRST : CONFIGURATION_FIRST;
    }

    /** A group for each folder, in natural order of the configurations, so that the first of those is the baseline. */
    public List<StudyPlan.Group> arrange(List<Folder> folders) {
        return folders.stream()
                .sorted(NaturalOrder.by(this::configurationOf).thenComparing(NaturalOrder.by(this::sceneOf)))
                .map(folder -> new StudyPlan.Group(
                        configurationOf(folder), Map.of(), folder.runs(), sceneOf(folder), Map.of()))
                .toList();
    }

    /**
     * Sorts runs into folders by their logs' paths. Top folders that all paths share are passed over, as long as two
     * are left.
     *
     * @param misplaced is given the paths that lie less than two folders deep
     * @throws BadInputException if all do
     */
    public static List<Folder> foldersOf(
            List<StudyPlan.Run> runs, Function<StudyPlan.Run, String> pathOf, List<String> misplaced) {
        int top = sharedFolders(
                runs.stream().map(pathOf).map(SuiteLayout::partsOf).toList());
        Map<List<String>, Folder> folders = new HashMap<>();
        for (StudyPlan.Run run : runs.stream().sorted(NaturalOrder.by(pathOf)).toList()) {
            List<String> parts = partsOf(pathOf.apply(run));
            if (parts.size() < top + 3) {
                misplaced.add(pathOf.apply(run));
            } else {
                folders.computeIfAbsent(
                                parts.subList(top, top + 2),
                                names -> new Folder(names.get(0), names.get(1), new ArrayList<>()))
                        .runs()
                        .add(run);
            }
        }
        if (folders.isEmpty()) {
            throw BadInputException.invalid("a suite's logs lie two folders deep, as in Doom/560.70/run1.csv"
                    + (misplaced.isEmpty() ? "" : ", and " + misplaced.get(0) + " does not"));
        }
        Comparator<Folder> byOuter = NaturalOrder.by(Folder::outer);
        return folders.values().stream()
                .sorted(byOuter.thenComparing(NaturalOrder.by(Folder::inner)))
                .toList();
    }

    private static int sharedFolders(List<List<String>> paths) {
        int top = 0;
        while (isShared(paths, top)) {
            top++;
        }
        return top;
    }

    private static boolean isShared(List<List<String>> paths, int level) {
        return paths.stream().anyMatch(parts -> parts.size() > level + 3)
                && paths.stream()
                                .filter(parts -> parts.size() > level + 1)
                                .map(parts -> parts.get(level))
                                .distinct()
                                .count()
                        == 1;
    }

    private static List<String> partsOf(String path) {
        return List.of(path.split("/", -1));
    }

    private static int mismatches(Map<String, String> programs, String folder, String program) {
        String earlier = programs.putIfAbsent(folder, program);
        return earlier == null || earlier.equalsIgnoreCase(program) ? 0 : 1;
    }

    private String sceneOf(Folder folder) {
        return this == SCENE_FIRST ? folder.outer() : folder.inner();
    }

    private String configurationOf(Folder folder) {
        return this == SCENE_FIRST ? folder.inner() : folder.outer();
    }

    @Override
    public String toString() {
        return key;
    }
}

package dev.frametail.intake;

import dev.frametail.analysis.Baselines;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.logs.NaturalOrder;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Choice;
import dev.frametail.recording.Condition;
import dev.frametail.recording.Recording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each level of a suite's folders is, as in {@code game/resolution/gpu}. One is the scene, one is the configuration
 * that is compared, a {@code run} is pooled, and each other is a label that gets tables of its own.
 */
public record SuiteLayout(List<String> levels, int scene, int configuration) {
    private static final String SCENE = "scene";
    private static final String CONFIGURATION = "configuration";
    private static final String RUN = "run";
    private static final int MOST_LEVELS = 8;
    private static final int MOST_GUESSES = 6;

    /** These are compared only if nothing else is left. */
    private static final Set<String> SETTINGS = Set.of("resolution", "preset", "quality", "settings");

    static final Pattern RESOLUTION = Pattern.compile("(?i)\\d{3,4}p|[2-8]K|\\d{3,4} ?[x×] ?\\d{3,4}|U?W?[FQU]?HD");

    /** A lead that one misplaced log cannot give. No more logs are read once a level has it. */
    private static final int DECISIVE_LEAD = 3;

    /**
     * A suite's plan, and what it leaves out.
     *
     * @param misplaced the logs that were left out, as they lie at another depth than most
     * @param replaced the cells of a report that other logs have taken over
     */
    public record Arranged(StudyPlan plan, List<String> misplaced, List<String> replaced) {
        public List<Skipped> skipped() {
            return Stream.concat(
                            misplaced.stream()
                                    .map(path ->
                                            Skipped.because(path, "it lies at another depth than the suite's logs")),
                            replaced.stream()
                                    .map(cell -> Skipped.because(cell, "other logs take the place of the report's")))
                    .toList();
        }
    }

    public static SuiteLayout named(String text) {
        List<String> levels = List.of(text.strip().toLowerCase(Locale.ROOT).split("\\s*[/\\\\]\\s*", -1));
        int scene = levels.contains(SCENE) ? levels.indexOf(SCENE) : levels.indexOf("game");
        Optional<Integer> compared = IntStream.range(0, levels.size())
                .filter(level -> level != scene && !levels.get(level).equals(RUN))
                .boxed()
                .max(Comparator.comparing((Integer level) -> levels.get(level).equals(CONFIGURATION))
                        .thenComparing(level -> !SETTINGS.contains(levels.get(level)))
                        .thenComparing(Comparator.naturalOrder()));
        if (scene < 0
                || compared.isEmpty()
                || levels.size() > MOST_LEVELS
                || Set.copyOf(levels).size() < levels.size()
                || !levels.stream().allMatch(level -> level.matches("[\\p{L}\\p{N}_-]{1,40}"))) {
            throw BadInputException.invalid("layout must be a different word for each level, one of them scene or game,"
                    + " as in scene/configuration or game/resolution/gpu; not '" + text + "'");
        }
        return new SuiteLayout(levels, scene, compared.get());
    }

    /**
     * Sorts the runs of the groups without a scene into cells, by their logs' paths. Groups with a scene, which come
     * from reports, stay unless such a cell takes their place. The baseline is theirs, or else the usual one.
     *
     * @param layout if null, the scene is the level at which each name has logs of one program
     * @param read gives a run's log, or nothing if it has no frames; it is asked for as few as it takes
     * @throws BadInputException with the option {@code layout}, if the logs do not tell, or the layout has too few levels or too many
     */
    public static Arranged arrange(
            StudyPlan given,
            @Nullable SuiteLayout layout,
            Function<StudyPlan.Run, String> pathOf,
            Function<StudyPlan.Run, Optional<Recording>> read) {
        Map<StudyPlan.Run, String> paths = new LinkedHashMap<>();
        given.groups().stream()
                .filter(group -> group.scene() == null)
                .flatMap(group -> group.runs().stream())
                .forEach(run -> paths.put(run, pathOf.apply(run)));
        List<StudyPlan.Group> labelled =
                given.groups().stream().filter(group -> group.scene() != null).toList();
        Map<List<String>, List<StudyPlan.Run>> folders = new LinkedHashMap<>();
        int labels = labelled.isEmpty() ? 0 : labelled.get(0).labels().size();
        int fewest = layout == null ? 2 + labels : layout.levels.size() - (layout.levels.contains(RUN) ? 1 : 0);
        Levels tree = Levels.of(paths, fewest, layout != null, run -> isLog(run, read));
        List<String> misplaced = new ArrayList<>(tree.misplaced());
        tree.logs().stream()
                .sorted(NaturalOrder.by(Levels.Log::path))
                .forEach(log -> folders.computeIfAbsent(log.names(), names -> new ArrayList<>())
                        .add(log.run()));

        List<StudyPlan.Group> fresh = List.of();
        if (folders.keySet().stream().anyMatch(names -> names.size() > 1)) {
            fresh = fitted(layout, tree.isDoubtful(), folders, labelled, read).cellsOf(folders);
        } else if (labelled.isEmpty()) {
            throw BadInputException.invalid("a suite's logs lie two folders deep, as in Doom/560.70/run1.csv"
                    + paths.values().stream()
                            .min(NaturalOrder.by(Function.identity()))
                            .map(path -> ", and " + path + " does not")
                            .orElse(""));
        } else {
            folders.values().forEach(runs -> runs.forEach(run -> misplaced.add(pathOf.apply(run))));
        }

        Map<String, StudyPlan.Group> cells = new LinkedHashMap<>();
        List<String> replaced = new ArrayList<>();
        for (List<StudyPlan.Group> groups : List.of(labelled, fresh)) {
            for (StudyPlan.Group group : groups) {
                if (cells.put(group.cell(), group) != null) {
                    replaced.add(group.cell().replaceAll("\0+", "/"));
                }
            }
        }
        return new Arranged(given.withGroups(List.copyOf(cells.values())), misplaced, replaced);
    }

    /** A damaged log is one. It is refused when it is read, unless it is left out for its place. */
    private static boolean isLog(StudyPlan.Run run, Function<StudyPlan.Run, Optional<Recording>> read) {
        try {
            return read.apply(run).isPresent();
        } catch (BadInputException damaged) {
            return true;
        }
    }

    private static SuiteLayout fitted(
            @Nullable SuiteLayout given,
            boolean mayEndInRuns,
            Map<List<String>, List<StudyPlan.Run>> folders,
            List<StudyPlan.Group> labelled,
            Function<StudyPlan.Run, Optional<Recording>> read) {
        List<String> example = folders.keySet().iterator().next();
        int depth = example.size();
        if (given != null
                && (depth == given.levels.size()
                        || (given.levels.get(given.levels.size() - 1).equals(RUN)
                                && depth >= given.levels.size() - 1))) {
            return given;
        }
        if (depth > MOST_LEVELS) {
            throw BadInputException.invalid(
                    String.join("/", example) + ": a suite has at most " + MOST_LEVELS + " levels of folders");
        }
        List<Integer> resolutions =
                levelsWhere(folders, name -> RESOLUTION.matcher(name).matches());
        Set<String> knownScenes = labelled.stream().map(StudyPlan.Group::scene).collect(Collectors.toSet());
        List<Integer> scenes = levelsWhere(folders, knownScenes::contains);
        if (scenes.size() != 1) {
            scenes = scenesByProgram(folders, read);
        }
        List<SuiteLayout> guesses = new ArrayList<>();
        for (int scene : scenes) {
            for (int compared = depth - 1; compared >= 0; compared--) {
                boolean isResolution = depth > 2 && resolutions.contains(compared);
                if (compared != scene && !isResolution && !(resolutions.contains(scene) && scenes.size() > 1)) {
                    guesses.add(guess(depth, scene, compared, resolutions));
                }
            }
        }
        if (given == null && guesses.size() == 1 && scenes.size() == 1 && !(mayEndInRuns && depth > 2)) {
            return guesses.get(0);
        }
        if (guesses.isEmpty()) {
            guesses.add(guess(depth, scenes.get(0), scenes.get(0) == depth - 1 ? 0 : depth - 1, resolutions));
        }
        if (depth > 2 && !resolutions.contains(depth - 1) && scenes.get(0) < depth - 1) {
            int firstScene = scenes.get(0);
            int compared = IntStream.range(0, depth - 1)
                    .boxed()
                    .filter(level -> level != firstScene)
                    .max(Comparator.comparing((Integer level) -> !resolutions.contains(level))
                            .thenComparing(level -> level))
                    .orElseThrow();
            guesses.add(
                    Math.min(2, guesses.size()),
                    named(guess(depth - 1, firstScene, compared, resolutions) + "/" + RUN));
        }
        String cause = given != null
                ? given + " does not fit the " + depth + " levels of " + String.join("/", example)
                : "the logs do not tell which folders are " + (scenes.size() > 1 ? "the scenes" : "to be compared");
        throw new BadInputException(BadInputException.Kind.INVALID, cause, List.of("layout"))
                .offering(guesses.stream()
                        .limit(MOST_GUESSES)
                        .map(layout -> Choice.of(layout.meaningOf(example), "layout", layout.toString()))
                        .toList());
    }

    private static List<Integer> levelsWhere(Map<List<String>, ?> folders, Predicate<String> fits) {
        return IntStream.range(0, folders.keySet().iterator().next().size())
                .filter(level -> folders.keySet().stream().allMatch(names -> fits.test(names.get(level))))
                .boxed()
                .toList();
    }

    /** The levels at which a name least often stands for two programs. */
    private static List<Integer> scenesByProgram(
            Map<List<String>, List<StudyPlan.Run>> folders, Function<StudyPlan.Run, Optional<Recording>> read) {
        Map<String, String> programs = new HashMap<>();
        int[] mismatches = new int[folders.keySet().iterator().next().size()];
        for (Map.Entry<List<String>, List<StudyPlan.Run>> folder : folders.entrySet()) {
            String program = folder.getValue().stream()
                    .flatMap(run -> read.apply(run).stream())
                    .findFirst()
                    .map(log -> log.conditions().get(Condition.APPLICATION.key()))
                    .orElse(null);
            for (int level = 0; program != null && level < mismatches.length; level++) {
                String earlier =
                        programs.putIfAbsent(level + "/" + folder.getKey().get(level), program);
                mismatches[level] += earlier == null || earlier.equalsIgnoreCase(program) ? 0 : 1;
            }
            int[] sorted = IntStream.of(mismatches).sorted().toArray();
            if (sorted[1] - sorted[0] >= DECISIVE_LEAD) {
                break;
            }
        }
        int fewest = IntStream.of(mismatches).min().orElseThrow();
        return IntStream.range(0, mismatches.length)
                .filter(level -> mismatches[level] == fewest)
                .boxed()
                .toList();
    }

    private static SuiteLayout guess(int depth, int scene, int compared, List<Integer> resolutions) {
        List<String> levels = new ArrayList<>();
        for (int level = 0; level < depth; level++) {
            levels.add(resolutions.indexOf(level) == 0 ? "resolution" : "level" + (level + 1));
        }
        levels.set(scene, SCENE);
        levels.set(compared, CONFIGURATION);
        return new SuiteLayout(levels, scene, compared);
    }

    private String meaningOf(List<String> example) {
        return IntStream.range(0, levels.size())
                .mapToObj(level -> "'" + nameAt(example, level) + "' "
                        + switch (levels.get(level)) {
                            case SCENE -> "is a scene";
                            case CONFIGURATION -> "is compared";
                            case RUN -> "is one of several runs";
                            default -> "has its own table";
                        })
                .collect(Collectors.joining(", "));
    }

    /** In natural order of the configurations, but with the usual baseline first. */
    private List<StudyPlan.Group> cellsOf(Map<List<String>, List<StudyPlan.Run>> folders) {
        Map<String, StudyPlan.Group> cells = new LinkedHashMap<>();
        folders.forEach((names, runs) -> {
            Map<String, String> labels = new LinkedHashMap<>();
            IntStream.range(0, levels.size())
                    .filter(level -> level != scene
                            && level != configuration
                            && !levels.get(level).equals(RUN))
                    .forEach(level -> labels.put(levels.get(level), nameAt(names, level)));
            StudyPlan.Group cell = new StudyPlan.Group(
                    nameAt(names, configuration), Map.of(), new ArrayList<>(), nameAt(names, scene), labels);
            cells.computeIfAbsent(cell.cell(), same -> cell).runs().addAll(runs);
        });
        List<String> order = Baselines.first(cells.values().stream()
                .map(StudyPlan.Group::name)
                .distinct()
                .sorted(NaturalOrder.by(Function.identity()))
                .toList());
        return cells.values().stream()
                .sorted(Comparator.comparingInt((StudyPlan.Group cell) -> order.indexOf(cell.name()))
                        .thenComparing(NaturalOrder.by(StudyPlan.Group::cell)))
                .toList();
    }

    /** A file's name may be all number, as run1.csv is beside dlss.csv. */
    private static String nameAt(List<String> names, int level) {
        return names.get(level).isEmpty() ? "unnamed" : names.get(level);
    }

    @Override
    public String toString() {
        return String.join("/", levels);
    }
}

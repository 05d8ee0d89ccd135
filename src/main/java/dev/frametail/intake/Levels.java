package dev.frametail.intake;

import dev.frametail.analysis.StudyPlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the levels of a tree of logs: the folders, and the files' names, that say what was tested. Folders that wrap the
 * whole tree are none, and neither are the numbers and times that tell the runs of one test apart.
 */
final class Levels {
    private static final Pattern EXTENSION = Pattern.compile("(?i)(\\.[a-z]\\w{0,4})?(\\.gz)?$");
    /** A zip counts as a folder, also where it holds one of its own name or a report's. */
    private static final Pattern ZIP = Pattern.compile("(?i)(?<=^|/)([^/]+)\\.zip/(\\1/)?");

    private static final Pattern REPORT_LOGS = Pattern.compile("(?i)(?<=^|/)[^/]+\\.zip/logs/");

    /** Not any run of digits is one: 4070_1080p and the driver 31.0.101.5186 say what was tested. */
    private static final Pattern TIME = Pattern.compile("""
            (?ix) (?<!\\d)
            ( 20[0-4]\\d [-_.] \\d\\d? [-_.] \\d\\d?   # 2026-03-04
            | \\d\\d? [-_.] \\d\\d? [-_.] 20[0-4]\\d   # 04.03.2026
            | 20[0-4]\\d [01]\\d [0-3]\\d (\\d{6})?   # 20260304
            | \\d{6} (?=[-_t]\\d{6})                 # 260304, before a time
            | 1\\d{9} (\\d{3})?                      # since 1970
            )
            ( t\\d{3,6} | [-_\\s]\\d{6} | [-_t\\s]{1,3} \\d\\d? ([-_.:hm]\\d\\d?){1,3} s? )?
            (?!\\d)""");

    private static final Pattern NUMBERED_RUN = Pattern.compile(
            "(?i)(?<![a-z])(run|pass|take|trial|try|loop|log|capture|r)s?[-_ #]?(\\d{1,3}|[a-z])?(?![a-z\\d])"
                    + "|\\(\\d{1,3}\\)|(?<![a-z])(copy|first|second|third|fourth|fifth)(?![a-z])");
    private static final Pattern NUMBERED_SUBJECT = Pattern.compile(
            "(?i)(?<![a-z])(card|gpu|cpu|pc|config|driver|preset|setting|option|build|version|v)[-_ #]?\\d+$");
    private static final Pattern LAST_NUMBER = Pattern.compile("(?<![\\d.])0*(\\d{1,2})$");
    private static final Pattern EDGES = Pattern.compile("^[-_. ]+|[-_. ]+$");

    private final List<Log> logs = new ArrayList<>();
    /** Names that are numbered from 0 or 1, as runs are and DX11 and DX12 are not. */
    private final Set<String> counted = new HashSet<>();

    private final List<String> misplaced = new ArrayList<>();
    private boolean isDoubtful;

    /** @param names its folders; at last, its levels */
    record Log(StudyPlan.Run run, String path, List<String> names) {
        String fileName() {
            return path.substring(path.lastIndexOf('/') + 1);
        }

        String stem() {
            return EXTENSION.matcher(fileName()).replaceFirst("");
        }
    }

    private Levels() {}

    /**
     * Finds as many levels for each log.
     *
     * @param fewest how many levels there must be, so that a shared folder is then one
     * @param isSaid whether the user said how many there are
     * @param isLog is asked about few files, and only if the tree is uneven
     */
    static Levels of(Map<StudyPlan.Run, String> paths, int fewest, boolean isSaid, Predicate<StudyPlan.Run> isLog) {
        Levels tree = new Levels();
        paths.forEach(tree::add);
        tree.dropOtherFiles(isLog);
        tree.dropRunFolders(fewest);
        tree.evenOut();
        if (tree.logs.isEmpty()) {
            return tree;
        }
        List<Set<String>> sideBySide = tree.labelsInOneFolder();
        boolean recur = recur(sideBySide);
        tree.isDoubtful =
                !recur && !sideBySide.isEmpty() && (!isSaid || tree.depth() - tree.wrappingFolders() < fewest);
        if (recur || tree.isDoubtful) {
            tree.logs.forEach(log -> log.names().add(tree.labelOf(log)));
        }
        // Where the files may be runs after all, a shared folder may be a level.
        while (tree.depth() > fewest + (tree.isDoubtful ? 1 : 0) && tree.isShared(0)) {
            tree.logs.forEach(log -> log.names().remove(0));
        }
        while (tree.depth() > fewest && tree.isShared(tree.depth() - 1)) {
            tree.logs.forEach(log -> log.names().remove(log.names().size() - 1));
        }
        return tree;
    }

    List<Log> logs() {
        return logs;
    }

    /** The paths of the logs that lie at another depth than most. */
    List<String> misplaced() {
        return misplaced;
    }

    /** Whether the last level is files' names that do not recur, and so may only tell runs apart. */
    boolean isDoubtful() {
        return isDoubtful;
    }

    static List<String> foldersOf(String path) {
        String plain = ZIP.matcher(REPORT_LOGS.matcher(path).replaceAll("")).replaceAll("$1/");
        List<String> parts = new ArrayList<>(List.of(plain.split("/", -1)));
        parts.remove(parts.size() - 1);
        parts.removeIf(part -> part.isEmpty() || part.equals("."));
        return parts;
    }

    private void add(StudyPlan.Run run, String path) {
        Log log = new Log(run, path, foldersOf(path));
        logs.add(log);
        count(log.stem());
        log.names().forEach(this::count);
    }

    private void count(String name) {
        Matcher number = LAST_NUMBER.matcher(name);
        if (number.find()
                && Integer.parseInt(number.group(1)) <= 1
                && !NUMBERED_SUBJECT.matcher(name).find()) {
            counted.add(name.substring(0, number.start()));
        }
    }

    /** A file's name without its extension, its time and the number of its run. */
    static String stemOf(String path) {
        return new Levels()
                .labelOf(EXTENSION
                        .matcher(path.substring(path.lastIndexOf('/') + 1))
                        .replaceFirst(""));
    }

    /** Without what its folders say already: "4070" for Doom/4K/Doom_4070_4K_run2.csv. */
    private String labelOf(Log log) {
        String label = labelOf(log.stem());
        for (String folder : log.names()) {
            if (label.toLowerCase(Locale.ROOT).contains(folder.toLowerCase(Locale.ROOT))) {
                label = label.replaceAll("(?iu)(^|[-_ ]+)" + Pattern.quote(folder) + "(?=[-_ ]|$)", "");
            }
        }
        return EDGES.matcher(label).replaceAll("");
    }

    /** "RTX 4070" for "RTX 4070 run2", and nothing for "run2". */
    private String labelOf(String name) {
        Matcher number = LAST_NUMBER.matcher(name);
        String uncounted = number.find() && counted.contains(name.substring(0, number.start()))
                ? name.substring(0, number.start())
                : name;
        String label =
                NUMBERED_RUN.matcher(TIME.matcher(uncounted).replaceAll("")).replaceAll("");
        return EDGES.matcher(label).replaceAll("");
    }

    /** Notes, screenshots and tools' summaries must not count as levels. One log speaks for all that are named alike. */
    private void dropOtherFiles(Predicate<StudyPlan.Run> isLog) {
        if (logs.stream().allMatch(log -> log.names().size() == depth())
                && labelsInOneFolder().isEmpty()) {
            return;
        }
        Map<String, List<Log>> alike = logs.stream()
                .collect(Collectors.groupingBy(
                        log -> log.names().size() + "/" + labelOf(log) + "/"
                                + log.fileName().substring(log.stem().length()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        logs.clear();
        alike.values().stream()
                .filter(files -> files.stream().anyMatch(file -> isLog.test(file.run())))
                .forEach(logs::addAll);
    }

    /** Some tools make a folder for each run. */
    private void dropRunFolders(int fewest) {
        List<List<Log>> folders = List.copyOf(byFolder().values());
        for (List<Log> folder : folders) {
            List<String> names = folder.get(0).names();
            if (names.size() > fewest
                    && folder.stream().map(Log::path).distinct().count() == 1
                    && labelOf(names.get(names.size() - 1)).isEmpty()) {
                folder.forEach(log -> log.names().remove(log.names().size() - 1));
            }
        }
    }

    /** Logs that lie deeper than most stay only where they are all that their test has, as in a zip of its runs. */
    private void evenOut() {
        int usual = logs.stream()
                .collect(Collectors.groupingBy(log -> log.names().size(), Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
        Map<List<String>, Long> foldersBelow = byFolder().keySet().stream()
                .filter(folder -> folder.size() >= usual)
                .collect(Collectors.groupingBy(folder -> folder.subList(0, usual), Collectors.counting()));
        logs.removeIf(log -> {
            int depth = log.names().size();
            boolean fits = depth == usual
                    || (depth > usual && foldersBelow.getOrDefault(log.names().subList(0, usual), 0L) == 1);
            return !fits && misplaced.add(log.path());
        });
        logs.forEach(log -> log.names().subList(usual, log.names().size()).clear());
        misplaced.sort(Comparator.naturalOrder());
    }

    private long wrappingFolders() {
        return IntStream.range(0, depth()).takeWhile(this::isShared).count();
    }

    /** Whether folders have the same names side by side, as Doom/4070.csv and Hades/4070.csv do beside 4080.csv. */
    private static boolean recur(List<Set<String>> sideBySide) {
        Map<String, Integer> folders = new HashMap<>();
        sideBySide.forEach(labels -> labels.forEach(label -> folders.merge(label, 1, Integer::sum)));
        return folders.values().stream().filter(count -> count > 1).count() > 1;
    }

    /** For each folder whose files are not named alike, what they are named. */
    private List<Set<String>> labelsInOneFolder() {
        return byFolder().values().stream()
                .map(folder -> folder.stream()
                        .map(log -> labelOf(log).toLowerCase(Locale.ROOT))
                        .collect(Collectors.toSet()))
                .filter(labels -> labels.size() > 1)
                .toList();
    }

    private Map<List<String>, List<Log>> byFolder() {
        return logs.stream().collect(Collectors.groupingBy(log -> List.copyOf(log.names())));
    }

    private boolean isShared(int level) {
        return logs.stream().map(log -> log.names().get(level)).distinct().count() == 1;
    }

    private int depth() {
        return logs.get(0).names().size();
    }
}

package dev.frametail.intake;

import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Condition;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The label that each level of a tree's folders gives a run in a library, as in {@code game/resolution/gpu}. A library
 * gets its logs one at a time, so unlike a suite's layout this needs only a log's own path.
 *
 * @param levels from the top. {@code -} names nothing, and a last one like {@code gpu.*} is the file's name. With none, folders give no labels.
 */
public record FolderLabels(List<String> levels) {
    public static final String GAME = "game";
    private static final String RESOLUTION = Condition.RESOLUTION.key();
    private static final String GPU = Condition.GPU.key();
    private static final String UNNAMED = "-";
    private static final String FILE = ".*";
    private static final int MOST_LEVELS = 20;
    private static final Pattern LEVEL = Pattern.compile("[\\p{L}\\p{N}_-]{1,40}(\\.\\*)?");
    private static final Pattern CARD =
            Pattern.compile("(?i).*(?<![a-z])(geforce|radeon|([rg]tx|rx|arc)[-_ ]?[ab]?\\d{3}).*");

    /** {@code isCertain} is false if several levels were named by their order alone. {@code example} is one path's levels. */
    public record Guess(FolderLabels labels, boolean isCertain, List<String> example) {}

    /**
     * With a leading slash, a layout names every level. Otherwise it names the last ones of most of these paths, so that
     * folders around the whole tree are passed over.
     */
    public static FolderLabels named(String layout, List<String> paths) {
        String text = layout.strip().toLowerCase(Locale.ROOT).replace('\\', '/');
        if (text.equals("none") || text.equals("/")) {
            return new FolderLabels(List.of());
        }
        List<String> levels =
                new ArrayList<>(List.of(text.replaceFirst("^/", "").split("\\s*/\\s*", -1)));
        levels.replaceAll(level -> level.equals("scene") ? GAME : level.equals("run") ? UNNAMED : level);
        List<String> names =
                levels.stream().filter(level -> !level.equals(UNNAMED)).toList();
        if (levels.size() > MOST_LEVELS
                || Set.copyOf(names).size() < names.size()
                || !levels.stream().allMatch(LEVEL.asMatchPredicate())
                || levels.subList(0, levels.size() - 1).stream().anyMatch(level -> level.endsWith(FILE))) {
            throw BadInputException.invalid(
                    "layout must be a different word for each level, as in game/resolution/gpu, or none; not '" + layout
                            + "'");
        }
        FolderLabels given = new FolderLabels(levels);
        if (!text.startsWith("/") && !paths.isEmpty()) {
            int spare = usualFolders(paths).get(0).size() - given.folders();
            if (spare == -1 && !given.endsInFile()) {
                levels.add(levels.remove(levels.size() - 1) + FILE);
            }
            levels.addAll(0, Collections.nCopies(Math.max(0, spare), UNNAMED));
        }
        return new FolderLabels(List.copyOf(levels));
    }

    /**
     * Tells the levels by their names: those that the library has as values of a label, resolutions and cards.
     *
     * @param known the library's values of each label
     * @param usual the labels for the levels that are left, from the top
     */
    public static Guess guess(List<String> paths, Map<String, Set<String>> known, List<String> usual) {
        List<List<String>> folders = usualFolders(paths);
        List<String> levels = new ArrayList<>();
        List<Integer> open = new ArrayList<>();
        List<Integer> shared = new ArrayList<>();
        for (int level = 0; level < folders.get(0).size(); level++) {
            Set<String> names = new HashSet<>();
            for (List<String> path : folders) {
                names.add(path.get(level));
            }
            String label = labelOf(names, known)
                    .filter(found -> !levels.contains(found))
                    .orElse(UNNAMED);
            levels.add(label);
            if (label.equals(UNNAMED)
                    && !names.stream()
                            .allMatch(name -> Levels.stemOf(name + ".csv").isEmpty())) {
                (names.size() > 1 ? open : shared).add(level);
            }
        }
        List<String> wanted = new ArrayList<>(usual);
        wanted.removeAll(levels);
        if (levels.contains(GPU)) {
            wanted.remove("configuration");
        }
        // A folder that all share says something only in a tree, where it may be the one new card or game.
        boolean isTree = levels.size() - shared.size() > 0 && levels.size() > 1;
        while (isTree && open.size() < wanted.size() && !shared.isEmpty()) {
            open.add(shared.remove(shared.size() - 1));
        }
        Collections.sort(open);
        for (int index = 0; index < open.size(); index++) {
            levels.set(open.get(index), index < wanted.size() ? wanted.get(index) : "level" + (open.get(index) + 1));
        }
        boolean isCertain = open.isEmpty() || (open.size() == 1 && wanted.size() == 1);
        return new Guess(
                new FolderLabels(levels.stream().allMatch(UNNAMED::equals) ? List.of() : levels),
                isCertain,
                folders.get(0));
    }

    /** The label for a run of this program, if no folder names its game. */
    public static String gameOf(String program) {
        return program.replaceFirst("(?i)(?<=.)\\.exe$", "");
    }

    /** Refuses a file that lies at another depth. */
    public Map<String, String> of(String path) {
        List<String> names = Levels.foldersOf(path);
        if (!levels.isEmpty() && names.size() != folders()) {
            throw BadInputException.invalid(path + ": it lies at another depth than the layout " + this);
        }
        names.add(Levels.stemOf(path));
        Map<String, String> labels = new LinkedHashMap<>();
        for (int level = 0; level < levels.size(); level++) {
            String label = levels.get(level).replace(FILE, "");
            if (!label.equals(UNNAMED) && !names.get(level).isBlank()) {
                labels.put(label, Normalizer.normalize(names.get(level).strip(), Normalizer.Form.NFC));
            }
        }
        return labels;
    }

    /** As {@link #named} reads it back, whatever the paths. */
    @Override
    public String toString() {
        return "/" + String.join("/", levels);
    }

    private static Optional<String> labelOf(Set<String> names, Map<String, Set<String>> known) {
        if (names.stream().allMatch(SuiteLayout.RESOLUTION.asMatchPredicate())) {
            return Optional.of(RESOLUTION);
        }
        return known.entrySet().stream()
                .filter(label ->
                        LEVEL.matcher(label.getKey()).matches() && !Collections.disjoint(label.getValue(), names))
                .map(Map.Entry::getKey)
                .findFirst()
                .or(() -> Optional.of(GPU).filter(gpu -> names.stream().anyMatch(CARD.asMatchPredicate())));
    }

    /** The folders of the paths that have the commonest depth. */
    private static List<List<String>> usualFolders(List<String> paths) {
        return paths.stream().map(Levels::foldersOf).collect(Collectors.groupingBy(List::size)).values().stream()
                .max(Comparator.<List<List<String>>>comparingInt(List::size)
                        .thenComparingInt(all -> all.get(0).size()))
                .orElse(List.of(List.of()));
    }

    private boolean endsInFile() {
        return levels.get(levels.size() - 1).endsWith(FILE);
    }

    private int folders() {
        return levels.size() - (endsInFile() ? 1 : 0);
    }
}

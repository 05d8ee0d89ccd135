package dev.frametail.intake;

import dev.frametail.logs.NaturalOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Sorts a history's files by the folder or zip of their commit. */
public final class CommitFolders {
    private CommitFolders() {}

    /**
     * The commits in natural order, each with its files named from its folder. A folder that wraps them all is passed over.
     *
     * @param emptyFolders their paths, so that a commit whose build failed is still there
     * @param skipped is given the files that lie in no commit's folder
     */
    public static Map<String, List<LogFile>> of(List<LogFile> files, List<String> emptyFolders, List<Skipped> skipped) {
        List<List<String>> folders = new ArrayList<>();
        files.forEach(file -> folders.add(Levels.foldersOf(file.path())));
        emptyFolders.forEach(path -> folders.add(Levels.foldersOf(path + "/")));
        int level = 0;
        for (int below = 0; namesAt(below, folders) == 1; below++) {
            level = namesAt(below + 1, folders) > 1 ? below + 1 : 0;
        }
        Map<String, List<LogFile>> commits =
                new TreeMap<>(NaturalOrder.by(Function.<String>identity()).thenComparing(Function.identity()));
        for (int i = 0; i < folders.size(); i++) {
            List<String> names = folders.get(i);
            if (names.size() > level) {
                commits.putIfAbsent(names.get(level), new ArrayList<>());
            }
            if (i >= files.size()) {
                continue;
            }
            LogFile file = files.get(i);
            if (names.size() > level) {
                List<String> inside = new ArrayList<>(names.subList(level + 1, names.size()));
                inside.add(file.path().substring(file.path().lastIndexOf('/') + 1));
                commits.computeIfAbsent(names.get(level), name -> new ArrayList<>())
                        .add(file.named(String.join("/", inside)));
            } else {
                skipped.add(Skipped.because(file.path(), "it is in no commit's folder"));
            }
        }
        return commits;
    }

    private static long namesAt(int level, List<List<String>> folders) {
        return folders.stream()
                .filter(names -> names.size() > level)
                .map(names -> names.get(level))
                .distinct()
                .count();
    }
}

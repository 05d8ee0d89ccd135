package dev.frametail.report.bundle;

import dev.frametail.recording.BadInputException;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The reports among some files. Read with other logs, a report gives only its own logs, or each run would count twice. */
public final class ReportFolders {
    private static final String PLAN_NOTE =
            "a report's groups, trims and rules apply only when it is opened by itself; here only its logs are read";

    private final Set<String> folders;

    @FunctionalInterface
    public interface Reader {
        void read() throws IOException;
    }

    private ReportFolders(Set<String> folders) {
        this.folders = folders;
    }

    /** The paths have {@code /} after each folder. */
    public static ReportFolders among(Collection<String> paths) {
        Set<String> withPlan = new HashSet<>();
        Set<String> withMore = new HashSet<>();
        for (String path : paths) {
            int name = path.lastIndexOf('/') + 1;
            String folder = path.substring(0, name);
            if (path.substring(name).equals(Bundle.PLAN_ENTRY)) {
                withPlan.add(folder);
            } else if (path.substring(name).equals(Bundle.SPEC_ENTRY)) {
                withMore.add(folder);
            } else if (("/" + folder).endsWith("/" + Bundle.LOGS)) {
                withMore.add(folder.substring(0, name - Bundle.LOGS.length()));
            }
        }
        withPlan.retainAll(withMore);
        return new ReportFolders(withPlan);
    }

    public boolean isEmpty() {
        return folders.isEmpty();
    }

    /**
     * Reads one of the files, unless a report wrote it itself, as it does its figures and its cleaned frames.
     *
     * @return why the file was skipped, if the user should be told: it holds no frames, or it is a report's plan
     */
    public @Nullable BadInputException readIfLog(String path, Reader reader) throws IOException {
        if (folders.stream()
                .anyMatch(folder -> path.startsWith(folder) && Bundle.isDerived(path.substring(folder.length())))) {
            return folderOfPlan(path).isPresent() ? BadInputException.invalid(path + ": " + PLAN_NOTE) : null;
        }
        try {
            reader.read();
            return null;
        } catch (BadInputException e) {
            if (e.kind() != BadInputException.Kind.NO_FRAMES) {
                throw e;
            }
            return e;
        }
    }

    Optional<String> folderOfPlan(String path) {
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        return Optional.of(folder).filter(folders::contains).filter(known -> path.equals(known + Bundle.PLAN_ENTRY));
    }
}

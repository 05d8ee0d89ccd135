package dev.frametail.cli;

import dev.frametail.client.RunDownload;
import dev.frametail.client.RunLink;
import dev.frametail.client.ServerAddress;
import dev.frametail.client.StoredCommit;
import dev.frametail.recording.BadInputException;
import dev.frametail.report.Wording;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that take the baseline from a server: the latest commit that has some tags. */
final class StoredBaselineFlags {
    private static final String TOKEN_VARIABLE = "FRAMETAIL_READ_TOKEN";

    @Option(
            names = "--baseline-server",
            required = true,
            paramLabel = "URL",
            description = "In place of --baseline, take the latest commit on this server. Needs its read-token, in "
                    + TOKEN_VARIABLE + ".")
    private String server;

    @Option(
            names = "--baseline-tag",
            required = true,
            paramLabel = "NAME=VALUE",
            description = "A tag that the baseline's runs have, such as branch=main. May be repeated.")
    private Map<String, String> tags = new LinkedHashMap<>();

    @Option(
            names = "--baseline-by",
            paramLabel = "TAG",
            description = "The tag that names a run's commit. Default: commit.")
    private String by = "commit";

    @Option(
            names = "--baseline-runs",
            paramLabel = "N",
            description = "Pass over a commit with fewer finished runs, as its job may still be going. Default: 2.")
    private int leastRuns = 2;

    @Option(
            names = "--candidate-commit",
            paramLabel = "TEXT",
            description = "The candidate's commit, which is never the baseline. Default: the tag of its runs' links.")
    private @Nullable String candidateCommit;

    // No flag takes the token itself, because other users of a machine can see flags.
    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "A file with the token, in place of the variable.")
    private @Nullable Path tokenFile;

    /** If the candidate's own commit is among the stored ones, only those before it count. */
    StoredCommit find(List<String> candidate, PrintWriter err) {
        if (leastRuns < 1) {
            throw BadInputException.invalid("--baseline-runs must be at least 1");
        }
        List<StoredCommit> commits =
                StoredCommit.latest(ServerAddress.parse(server), by, tags, token(), GivenFiles.PATIENCE);
        List<String> own = commitsOf(candidate);
        int first = commits.size();
        while (first > 0 && own.stream().noneMatch(commits.get(first - 1)::isNamed)) {
            first--;
        }
        for (StoredCommit commit : commits.subList(first, commits.size())) {
            String found = Wording.printable(describe(commit)) + ", with "
                    + commit.runs().size() + " finished";
            if (commit.runs().size() >= leastRuns) {
                err.println("The baseline is " + found + (commit.runs().size() == 1 ? " run." : " runs."));
                return commit;
            }
            err.println("Passed over " + found + " of the " + leastRuns + " runs needed.");
        }
        throw BadInputException.invalid(
                server + ": has no baseline: no " + by + (first > 0 ? " before the candidate's" : "")
                        + " has " + leastRuns + " or more finished runs tagged "
                        + tags.entrySet().stream().map(Object::toString).collect(Collectors.joining(", ")));
    }

    String describe(StoredCommit commit) {
        return by + " " + commit.name().replaceFirst("^(\\p{XDigit}{12})\\p{XDigit}{28,}$", "$1");
    }

    private List<String> commitsOf(List<String> candidate) {
        List<String> own = Stream.concat(
                        Stream.ofNullable(candidateCommit),
                        candidate.stream()
                                .filter(RunLink::isLink)
                                .map(link -> RunDownload.tagsOf(RunLink.parse(link), GivenFiles.PATIENCE)
                                        .get(by))
                                .filter(Objects::nonNull))
                .filter(commit -> !commit.isBlank())
                .toList();
        if (own.isEmpty()) {
            throw BadInputException.invalid("the candidate's runs have no tag '" + by
                    + "'; give --candidate-commit, so that it is not compared with itself");
        }
        return own;
    }

    private String token() {
        try {
            String token =
                    tokenFile == null ? System.getenv().getOrDefault(TOKEN_VARIABLE, "") : Files.readString(tokenFile);
            if (token.isBlank()) {
                throw BadInputException.invalid(
                        "--baseline-server needs the server's read-token, in " + TOKEN_VARIABLE + " or --token-file");
            }
            return token.strip();
        } catch (IOException e) {
            // Without the file's name, which may be the token given by mistake.
            throw BadInputException.invalid("--token-file does not name a text file that can be read");
        }
    }
}

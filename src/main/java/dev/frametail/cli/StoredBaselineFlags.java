package dev.frametail.cli;

import dev.frametail.client.Api;
import dev.frametail.client.RunDownload;
import dev.frametail.client.RunLink;
import dev.frametail.client.ServerAddress;
import dev.frametail.client.StoredCommit;
import dev.frametail.recording.BadInputException;
import dev.frametail.report.Wording;
import java.io.PrintWriter;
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
            description = "In place of --baseline, take the latest commit on this server. Needs a key, in "
                    + KeyFlags.VARIABLE + ".")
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

    /** If the candidate's own commit is among the stored ones, only those before it count. */
    StoredCommit find(List<String> candidate, KeyFlags keys, PrintWriter err) {
        if (leastRuns < 1) {
            throw BadInputException.invalid("--baseline-runs must be at least 1");
        }
        ServerAddress address = ServerAddress.parse(server);
        String key = keys.naming(address, TOKEN_VARIABLE).keyFor(address);
        if (key == null) {
            throw BadInputException.invalid("--baseline-server needs a project's key or the read-token, in "
                    + KeyFlags.VARIABLE + ", " + TOKEN_VARIABLE + " or --token-file");
        }
        List<StoredCommit> commits = StoredCommit.latest(new Api(address, key, GivenFiles.PATIENCE), by, tags);
        List<String> own = commitsOf(candidate, keys);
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
                        + tags.entrySet().stream().map(Object::toString).collect(Collectors.joining(", "))
                        + ". Only runs that were written with a key count: stream with " + KeyFlags.VARIABLE
                        + ", and bring older runs in with 'frametail move'");
    }

    String describe(StoredCommit commit) {
        return by + " " + commit.name().replaceFirst("^(\\p{XDigit}{12})\\p{XDigit}{28,}$", "$1");
    }

    private List<String> commitsOf(List<String> candidate, KeyFlags keys) {
        List<String> own = Stream.concat(
                        Stream.ofNullable(candidateCommit),
                        candidate.stream()
                                .filter(RunLink::isLink)
                                .map(RunLink::parse)
                                .map(link -> RunDownload.tagsOf(link, keys.keyFor(link.server()), GivenFiles.PATIENCE)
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
}

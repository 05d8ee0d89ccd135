package dev.frametail.analysis;

import dev.frametail.recording.Condition;
import dev.frametail.recording.Warning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one check for whatever differs between runs without having been asked for. */
final class MixedConditions {
    private static final int MOST_VALUES_NAMED = 4;
    private static final int MOST_LABELS_NAMED = 8;

    /** Shorter words, such as the 5 of "Ryzen 5", are in a group's name by chance too often. */
    private static final int SHORTEST_TELLING_WORD = 3;

    private static final Pattern WORD =
            Pattern.compile("\\p{L}{" + SHORTEST_TELLING_WORD + ",}|\\d{" + SHORTEST_TELLING_WORD + ",}");
    private static final Set<String> PRESENTMON_FAMILY =
            Set.of("presentmon", "ocat", "frameview", "capframex-csv", "capframex-json");

    private final List<RunGroup> groups;

    private MixedConditions(List<RunGroup> groups) {
        this.groups = groups;
    }

    /** Groups may differ from each other in the labels that are {@code asked}, and in those that their names tell. */
    static List<Warning> among(List<RunGroup> groups, Set<String> asked) {
        MixedConditions check = new MixedConditions(groups);
        return Stream.of(check.applications(), check.labels(asked), check.timing())
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Warning> applications() {
        return differing(label(Condition.APPLICATION.key()), MixedConditions::folded)
                .map(programs -> new Warning(
                        Warning.Code.MIXED_APPLICATIONS,
                        "The logs are of different programs: " + programs
                                + ". Pooling or comparing them says little. For several games, make a suite with a folder"
                                + " for each: 'frametail suite', or /suite on a server."));
    }

    private Optional<Warning> labels(Set<String> asked) {
        Map<String, String> names = new LinkedHashMap<>();
        Arrays.stream(Condition.values()).forEach(known -> names.put(known.key(), known.label()));
        groups.forEach(group ->
                group.runs().forEach(run -> run.conditions().keySet().forEach(key -> names.putIfAbsent(key, key))));
        names.keySet().removeAll(Set.of(Condition.APPLICATION.key(), Condition.COMMENT, Condition.CAPTURED));
        List<String> differences = new ArrayList<>();
        names.forEach((key, name) -> differing(label(key), MixedConditions::folded)
                .filter(values -> !isCompared(key, asked))
                .ifPresent(values -> differences.add(name + ": " + values + ".")));
        if (differences.isEmpty()) {
            return Optional.empty();
        }
        int unnamed = differences.size() - MOST_LABELS_NAMED;
        return Optional.of(new Warning(
                Warning.Code.MIXED_CONDITIONS,
                "The runs were not made alike, which can change the figures by itself. "
                        + differences.stream().limit(MOST_LABELS_NAMED).collect(Collectors.joining(" "))
                        + (unnamed > 0 ? " They differ in " + unnamed + " more." : "")));
    }

    /** Tails differ by what a column times, also for the very same frames. */
    private Optional<Warning> timing() {
        return differing(
                        run -> PRESENTMON_FAMILY.contains(run.format())
                                ? run.reading().column()
                                : null,
                        MixedConditions::timingOf)
                .map(
                        columns -> new Warning(
                                Warning.Code.MIXED_CONDITIONS,
                                "The runs are timed by different columns: " + columns
                                        + ". Their lows differ even for the same frames, so record all with one version and the same options."));
    }

    private static String timingOf(String column) {
        String key = folded(column);
        if (key.contains("display")) {
            return "displayed";
        }
        return key.contains("presents")
                ? "presents"
                : key.matches("frametime|cpubusycpuwait|msbetweenappstart") ? "cpu starts" : key;
    }

    /** The values in words, each with the first group that has it, if there are several that differ in their meaning. */
    private Optional<String> differing(Function<RunSummary, @Nullable String> label, UnaryOperator<String> meaning) {
        Map<String, String> found = new LinkedHashMap<>();
        for (RunGroup group : groups) {
            String place = groups.size() == 1 ? "" : (groups.size() == 2 ? " (" : " (first at ") + group.name() + ")";
            valuesOf(group, label).forEach(value -> found.putIfAbsent(meaning.apply(value), value + place));
        }
        return found.size() < 2
                ? Optional.empty()
                : Optional.of(found.values().stream().limit(MOST_VALUES_NAMED).collect(Collectors.joining(", "))
                        + (found.size() > MOST_VALUES_NAMED ? " and others" : ""));
    }

    /** Whether the label is what the groups stand for, as the card is for the folders "4070" and "7800 XT". */
    private boolean isCompared(String key, Set<String> asked) {
        Map<String, String> valuesByName = new HashMap<>();
        for (RunGroup group : groups) {
            List<String> values = valuesOf(group, label(key));
            if (values.size() > 1) {
                return false;
            }
            values.forEach(value -> valuesByName.put(group.name().replaceAll("\\b4[Kk]\\b", "2160p"), value));
        }
        Set<List<String>> told = new HashSet<>();
        valuesByName.forEach((name, value) -> told.add(shared(name, value)));
        return asked.contains(key) || (told.size() > 1 && !told.contains(List.of()));
    }

    /** What a name has of a value: all of the one that the other contains, or else their common words. */
    private static List<String> shared(String name, String value) {
        String shorter = folded(name.length() < value.length() ? name : value);
        if (shorter.length() >= SHORTEST_TELLING_WORD
                && folded(name).contains(shorter)
                && folded(value).contains(shorter)) {
            return List.of(shorter);
        }
        return wordsOf(name).stream().filter(wordsOf(value)::contains).toList();
    }

    private static List<String> wordsOf(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private static List<String> valuesOf(RunGroup group, Function<RunSummary, @Nullable String> label) {
        return group.runs().stream()
                .map(label)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private static Function<RunSummary, @Nullable String> label(String key) {
        return run -> run.conditions().get(key);
    }

    /** Tools spell one value in several ways: "1920x1080" and "1920 x 1080". */
    private static String folded(String value) {
        return value.toLowerCase(Locale.ROOT).replaceAll("[\\s_+()-]", "");
    }
}

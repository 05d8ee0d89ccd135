package dev.frametail.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the baseline by its name. Sorted by name, "after" would be the baseline of "before". */
public final class Baselines {
    /** Words for a baseline, and the words for what is usually compared with it. */
    private record Pair(Set<String> baseline, Set<String> candidate) {
        Pair(String baseline, String candidate) {
            this(Set.of(baseline.split(" ")), Set.of(candidate.split(" ")));
        }
    }

    private static final List<Pair> PAIRS = List.of(
            new Pair("before pre", "after post"),
            new Pair("old older previous prev", "new newer current next latest"),
            new Pair("base main master trunk develop", "head pr mr branch feature fix patch candidate"),
            new Pair("off disabled without no", "on enabled with yes"),
            new Pair("stable release", "beta nightly canary preview dev"),
            new Pair("unpatched unoptimized unoptimised", "patched optimized optimised"));

    /** Words that name a baseline whatever the others are called, as with stock and OC, or native and DLSS. */
    private static final Set<String> ALONE =
            Set.of("baseline", "before", "control", "reference", "stock", "default", "original", "vanilla", "native");

    /** The same, but only as a whole name: "Main Street" is no baseline. */
    private static final Set<String> WHOLE = Set.of("base", "main", "master", "trunk", "old", "off");

    private static final Pattern BETWEEN_WORDS =
            Pattern.compile("\\P{L}+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");

    private Baselines() {}

    /** The names in their order, but with the baseline first if its name tells. */
    public static List<String> first(List<String> names) {
        List<List<String>> words = names.stream().map(Baselines::wordsOf).toList();
        int best = 0;
        int bestLead = 0;
        for (int i = 0; i < names.size(); i++) {
            List<String> own = words.get(i);
            int lead = words.stream()
                    .mapToInt(other -> claims(own, other) - claims(other, own))
                    .sum();
            if (lead > bestLead) {
                best = i;
                bestLead = lead;
            }
        }
        List<String> ordered = new ArrayList<>(names);
        if (best > 0) {
            ordered.add(0, ordered.remove(best));
        }
        return ordered;
    }

    /** How many of the words that the other name lacks make this one its baseline. */
    private static int claims(List<String> name, List<String> other) {
        return (int) name.stream()
                .filter(word -> !other.contains(word))
                .filter(word -> ALONE.contains(word)
                        || (name.size() == 1 && WHOLE.contains(word))
                        || PAIRS.stream()
                                .anyMatch(pair -> pair.baseline().contains(word)
                                        && other.stream().anyMatch(pair.candidate()::contains)))
                .count();
    }

    private static List<String> wordsOf(String name) {
        return Arrays.stream(BETWEEN_WORDS.split(name, -1))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }
}

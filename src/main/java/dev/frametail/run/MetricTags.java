package dev.frametail.run;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The tags of a run that the operator has chosen to become labels of metrics. */
public record MetricTags(List<String> names) {
    /** The label that only the series of runs that came with an ingest key have. */
    public static final String TRUST = "frametail_trust";

    private static final Set<String> RESERVED_LABELS = Set.of("le", "quantile", "job", "instance", TRUST);

    public MetricTags {
        names = List.copyOf(names);
        for (String name : names) {
            if (!name.matches("[A-Za-z][\\w.-]*")) {
                throw new IllegalArgumentException("expected tags that begin with a letter and go on with letters,"
                        + " digits, '_', '-' or '.', not '" + name + "'");
            }
            if (RESERVED_LABELS.contains(labelOf(name))) {
                throw new IllegalArgumentException("Prometheus keeps the label '" + labelOf(name) + "' for itself");
            }
        }
        if (names.stream().map(MetricTags::labelOf).distinct().count() < names.size()) {
            throw new IllegalArgumentException("two of " + String.join(", ", names) + " would be the same label");
        }
    }

    /** Reads names that are separated by commas. */
    public static MetricTags parse(String text) {
        return new MetricTags(
                text.isEmpty()
                        ? List.of()
                        : Arrays.stream(text.split(",", -1)).map(String::strip).toList());
    }

    public List<String> labels() {
        return names.stream().map(MetricTags::labelOf).toList();
    }

    private static String labelOf(String tag) {
        return tag.replaceAll("(?<=[a-z\\d])(?=[A-Z])|[.-]", "_").toLowerCase(Locale.ROOT);
    }
}

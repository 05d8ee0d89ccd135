package dev.frametail.analysis.change;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The runs of both groups that have some figure. */
record Sides(List<DiagnosedRun> baseline, List<DiagnosedRun> candidate) {
    Sides having(Predicate<DiagnosedRun> figure) {
        return new Sides(
                baseline.stream().filter(figure).toList(),
                candidate.stream().filter(figure).toList());
    }

    boolean lacksOne() {
        return baseline.isEmpty() || candidate.isEmpty();
    }

    Stream<DiagnosedRun> runs() {
        return Stream.concat(baseline.stream(), candidate.stream());
    }

    <T> List<T> distinct(Function<DiagnosedRun, T> property) {
        return runs().map(property).distinct().toList();
    }
}

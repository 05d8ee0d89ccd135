package dev.frametail.analysis.change;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The runs of both groups that have some figure. */
record Sides(List<RunCauses> baseline, List<RunCauses> candidate) {
    Sides having(Predicate<RunCauses> figure) {
        return new Sides(
                baseline.stream().filter(figure).toList(),
                candidate.stream().filter(figure).toList());
    }

    boolean lacksOne() {
        return baseline.isEmpty() || candidate.isEmpty();
    }

    Stream<RunCauses> runs() {
        return Stream.concat(baseline.stream(), candidate.stream());
    }

    <T> List<T> distinct(Function<RunCauses, T> property) {
        return runs().map(property).distinct().toList();
    }
}

package dev.frametail.bench;

import dev.frametail.browser.PageBench;
import dev.frametail.record.web.CulpritBench;
import java.util.List;

/** Runs the benchmarks named as arguments, or all. docs/performance.md has their method and their current figures. */
public final class Benchmarks {
    private static final List<String> ALL = List.of(
            "stats",
            "throughput",
            "batch",
            "streams",
            "restart",
            "nodes",
            "storage",
            "analyze",
            "explain",
            "suite",
            "tables",
            "traces",
            "culprits",
            "page",
            "library",
            "record",
            "fleet");

    private Benchmarks() {}

    public static void main(String[] names) throws Exception {
        for (String name : names.length == 0 ? ALL : List.of(names)) {
            System.out.println("\n== " + name);
            switch (name) {
                case "stats" -> StatsBench.run();
                case "throughput" -> ServerBench.throughput();
                case "batch" -> ServerBench.batch();
                case "streams" -> StreamsBench.run();
                case "restart" -> ResumeBench.restart();
                case "nodes" -> ResumeBench.nodes();
                case "storage" -> ServerBench.storage();
                case "analyze" -> AnalyzeBench.run();
                case "explain" -> AnalyzeBench.explain();
                case "suite" -> SuiteBench.run();
                case "tables" -> TableBench.run();
                case "traces" -> TraceBench.run();
                case "culprits" -> CulpritBench.run();
                case "page" -> PageBench.run();
                case "record" -> RecordBench.run();
                case "library" -> LibraryBench.run();
                case "fleet" -> FleetBench.run();
                default -> throw new IllegalArgumentException("the benchmarks are " + ALL + ", not " + name);
            }
        }
        System.exit(0);
    }
}

package dev.frametail.device;

import java.util.Arrays;
import java.util.Optional;

/** A frozen version of what the test runs. Results of different workloads are never mixed. */
public enum Workload {
    STANDARD(1, 2500, 5000),
    /** For trying the page out and for automated tests. Too short to mean much. */
    SHORT(1001, 500, 1000);

    static final int PASSES = 3;

    private final int number;
    private final int screenMs;
    private final int passMs;

    Workload(int number, int screenMs, int passMs) {
        this.number = number;
        this.screenMs = screenMs;
        this.passMs = passMs;
    }

    public static Optional<Workload> numbered(int number) {
        return Arrays.stream(values())
                .filter(workload -> workload.number == number)
                .findFirst();
    }

    public int number() {
        return number;
    }

    int screenMs() {
        return screenMs;
    }

    int passMs() {
        return passMs;
    }
}

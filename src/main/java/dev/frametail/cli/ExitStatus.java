package dev.frametail.cli;

import dev.frametail.analysis.gate.GateCheck;
import dev.frametail.report.Wording;
import java.io.PrintWriter;
import java.util.List;

/** What the process's exit status means. Scripts rely on these. */
final class ExitStatus {
    static final int DONE = 0;
    /** A gate or a budget fails. */
    static final int WORSE = 1;

    static final int BAD_INPUT = 2;
    static final int FAILED = 3;

    private ExitStatus() {}

    /** Also explains each check that fails or is undecided. */
    static int of(List<GateCheck> checks, PrintWriter err) {
        checks.stream()
                .filter(check -> check.result() != GateCheck.Result.PASS)
                .forEach(check -> err.println(Wording.printable(check.sentence())));
        return GateCheck.allPass(checks) ? DONE : WORSE;
    }
}

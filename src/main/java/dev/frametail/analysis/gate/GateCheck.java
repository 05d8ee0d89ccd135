package dev.frametail.analysis.gate;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.frametail.analysis.Figure;
import java.util.List;
import java.util.Locale;

/**
 * The outcome of one gated figure or one budget.
 *
 * @param name as on the command line: {@code stutter} or {@code worstMs<=100}
 * @param reason goes on from the name, as in "is worse, -9.8% (-11.0% to -8.5%)"; if undecided, it stands alone
 * @param couldFail false if the runs were too few to test anything
 */
public record GateCheck(
        String name,
        Result result,
        String reason,
        @JsonIgnore boolean couldFail) {
    public enum Result {
        PASS,
        /** Passes, but the runs do not show that it should. */
        UNDECIDED,
        FAIL;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static GateCheck pass(String name, String reason) {
        return new GateCheck(name, Result.PASS, reason, true);
    }

    static GateCheck fail(String name, String reason) {
        return new GateCheck(name, Result.FAIL, reason, true);
    }

    static GateCheck undecided(String name, String reason) {
        return new GateCheck(name, Result.UNDECIDED, reason, true);
    }

    static GateCheck untested(String name, String reason) {
        return new GateCheck(name, Result.UNDECIDED, reason, false);
    }

    boolean isOf(Figure figure) {
        return name.equals(figure.toString()) || name.startsWith(figure + " in ");
    }

    public static boolean allPass(List<GateCheck> checks) {
        return checks.stream().noneMatch(check -> check.result() == Result.FAIL);
    }

    /** The same check, named for the scene or group that it is about. */
    public GateCheck in(String place) {
        return new GateCheck(name + " in " + place, result, reason, couldFail);
    }

    public String sentence() {
        return switch (result) {
            case PASS -> "The gate passes: " + name + " " + reason + ".";
            case UNDECIDED -> "The gate on " + name + " passes undecided: " + reason + ".";
            case FAIL -> "The gate fails: " + name + " " + reason + ".";
        };
    }
}

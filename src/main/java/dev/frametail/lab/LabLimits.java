package dev.frametail.lab;

import dev.frametail.analysis.StudyPlan;
import dev.frametail.recording.Condition;
import dev.frametail.recording.ReadOptions;
import dev.frametail.run.Refusal;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** How large an upload and a plan may be. {@code uploadBytes} bounds both a file and all that it unpacks to. */
public record LabLimits(long uploadBytes, long runFrames, int labelChars, int tags) {
    static final int GROUPS = 20;
    static final int RUNS = 200;
    static final int FILES_IN_ZIP = 1000;
    /** The plan of such a suite still fits in the default max-message-bytes. */
    static final int SUITE_RUNS = 3000;

    static final int SUITE_SCENES = 100;
    static final int SUITE_CONFIGURATIONS = 40;
    static final int SUITE_TABLES = 20;
    /** A suite's report also has a chart for each scene. */
    static final int FILES_IN_SUITE_ZIP = 4000;

    public Refusal uploadTooLarge() {
        return tooLarge("A log has at most %,d bytes, packed or unpacked (max-upload-bytes).", uploadBytes);
    }

    static Refusal tooLarge(String sentence, long limit) {
        return new Refusal(Refusal.Code.TOO_LARGE, sentence.replace("%,d", String.format(Locale.ROOT, "%,d", limit)));
    }

    void checkFilesInZip(Kind kind, int files) {
        int most = kind == Kind.SUITE ? FILES_IN_SUITE_ZIP : FILES_IN_ZIP;
        if (files > most) {
            throw tooLarge("A zip has at most %,d files.", most);
        }
    }

    void check(Kind kind, StudyPlan plan) {
        if (kind == Kind.SUITE) {
            checkSuite(plan);
        } else {
            checkStudy(plan);
        }
        checkTexts(plan);
    }

    private void checkStudy(StudyPlan plan) {
        plan.requireStudy();
        if (plan.groups().size() > GROUPS) {
            throw tooLarge("A study has at most %,d groups.", GROUPS);
        }
        if (plan.runs().size() > RUNS) {
            throw tooLarge("A study has at most %,d runs.", RUNS);
        }
    }

    private void checkSuite(StudyPlan plan) {
        if (plan.runs().size() > SUITE_RUNS) {
            throw tooLarge("A suite has at most %,d runs.", SUITE_RUNS);
        }
        if (plan.scenes().size() > SUITE_SCENES) {
            throw tooLarge("A suite has at most %,d scenes.", SUITE_SCENES);
        }
        if (plan.configurations().size() > SUITE_CONFIGURATIONS) {
            throw tooLarge("A suite has at most %,d configurations.", SUITE_CONFIGURATIONS);
        }
        if (plan.groups().stream().map(StudyPlan.Group::table).distinct().count() > SUITE_TABLES) {
            throw tooLarge("A suite has at most %,d tables, one for each value of its further labels.", SUITE_TABLES);
        }
        plan.scenes().forEach(scene -> check("A scene's name", scene));
    }

    private void checkTexts(StudyPlan plan) {
        check("The title", plan.title());
        check(plan.conditions());
        for (StudyPlan.Group group : plan.groups()) {
            check("A group's name", group.name());
            check(group.conditions());
            check(group.labels());
            for (StudyPlan.Run run : group.runs()) {
                check(run.conditions());
                check(run.read());
            }
        }
    }

    /** For text that the user did not type, such as a file's name: it is made to fit, not refused. */
    public String fitted(String text) {
        StringBuilder fitted = new StringBuilder();
        text.codePoints().limit(labelChars).forEach(c -> fitted.appendCodePoint(isStorable(c) ? c : '?'));
        return fitted.toString();
    }

    public Map<String, String> fitted(Map<String, String> conditions) {
        Map<String, String> fitted = new LinkedHashMap<>();
        conditions.entrySet().stream()
                .limit(tags)
                .forEach(one -> fitted.put(fitted(one.getKey()), fitted(one.getValue())));
        return fitted;
    }

    /** The standard conditions do not count against {@code tags}. */
    public int mostLabels() {
        return tags + Condition.values().length;
    }

    private void check(ReadOptions read) {
        check("A process", Objects.requireNonNullElse(read.process(), ""));
        check("A column", Objects.requireNonNullElse(read.column(), ""));
    }

    public void check(Map<String, String> conditions) {
        int most = mostLabels();
        if (conditions.size() > most) {
            throw tooLarge("A study, group or run has at most %,d conditions (max-tags, and the standard ones).", most);
        }
        conditions.forEach((name, value) -> {
            check("A condition's name", name);
            check("A condition's value", value);
        });
    }

    public void check(String what, String text) {
        if (text.codePointCount(0, text.length()) > labelChars) {
            throw tooLarge(what + " has at most %,d characters (max-label-chars).", labelChars);
        }
        if (!text.codePoints().allMatch(LabLimits::isStorable)) {
            throw new Refusal(Refusal.Code.BAD_MESSAGE, what + " holds a NUL or half a surrogate pair.");
        }
    }

    private static boolean isStorable(int codePoint) {
        return codePoint != 0 && Character.getType(codePoint) != Character.SURROGATE;
    }
}

package dev.frametail.logs;

import dev.frametail.recording.Condition;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers what a log says of its circumstances. The first real value for each stands. */
public final class Conditions {
    private final Map<Condition, String> values = new EnumMap<>(Condition.class);

    private final Map<String, String> ofThisRun = new LinkedHashMap<>();

    public Conditions(String tool) {
        values.put(Condition.TOOL, Words.brief(tool));
    }

    public Conditions with(Condition condition, @Nullable String value) {
        if (value != null && !Numbers.isMissing(value.strip())) {
            values.putIfAbsent(condition, Words.brief(value));
        }
        return this;
    }

    /** Takes the fields of OCAT, CapFrameX and FrameView, given by {@link Header#key}. */
    public Conditions withSystem(Map<String, String> fields) {
        note(Condition.COMMENT, fields.getOrDefault("comment", ""));
        if (fields.containsKey("creationdate")) {
            note(Condition.CAPTURED, fields.get("creationdate") + " " + fields.getOrDefault("creationtime", ""));
        }
        return with(Condition.CPU, fields.get("processor"))
                .with(Condition.CPU, fields.get("cpu"))
                .with(Condition.GPU, fields.get("gpu"))
                .with(Condition.RAM, fields.get("systemram"))
                .with(Condition.OS, fields.get("os"))
                .with(Condition.DRIVER, fields.get("gpudriverversion"))
                .with(Condition.DRIVER, fields.get("basedriverversion"))
                .with(Condition.DRIVER, fields.get("driverpackage"))
                .with(Condition.RESOLUTION, fields.get("resolution"))
                .with(Condition.RESOLUTION, fields.get("resolutioninfo"))
                .with(Condition.FULLSCREEN, fields.get("presentationmode"));
    }

    public Map<String, String> byKey() {
        Map<String, String> byKey = new LinkedHashMap<>();
        for (Map.Entry<Condition, String> entry : values.entrySet()) {
            byKey.put(entry.getKey().key(), entry.getValue());
        }
        byKey.putAll(ofThisRun);
        return Collections.unmodifiableMap(byKey);
    }

    private void note(String key, String value) {
        if (!Numbers.isMissing(value.strip())) {
            ofThisRun.putIfAbsent(key, Words.brief(value.strip()));
        }
    }
}

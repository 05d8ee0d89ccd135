package dev.frametail.library;

import dev.frametail.recording.Condition;
import dev.frametail.recording.Recording;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** When a log was recorded: as it says itself, or else as its name says. */
final class CaptureTimes {
    /** MangoHud's 2026-01-31_09-30-00, CapFrameX's 2026-01-31T093000, and a day alone. */
    private static final Pattern TIME = Pattern.compile(
            "(?<!\\d)(20\\d\\d)-(\\d\\d?)-(\\d\\d?)(?:[T_ ](\\d\\d)[-:.]?(\\d\\d)[-:.]?(\\d\\d))?(?!\\d)");

    private CaptureTimes() {}

    /** {@code zone} is that of a time which names none. */
    static Optional<Instant> of(Recording run, String path, ZoneId zone) {
        return parse(run.conditions().getOrDefault(Condition.CAPTURED, ""), zone)
                .or(() -> parse(path.substring(path.lastIndexOf('/') + 1), zone));
    }

    private static Optional<Instant> parse(String text, ZoneId zone) {
        Matcher time = TIME.matcher(text);
        if (!time.find()) {
            return Optional.empty();
        }
        try {
            if (time.start() == 0 && text.matches(".*T\\d\\d:.*(Z|[-+]\\d\\d:\\d\\d)")) {
                return Optional.of(OffsetDateTime.parse(text).toInstant());
            }
            LocalDate day = LocalDate.of(part(time, 1), part(time, 2), part(time, 3));
            LocalDateTime local =
                    time.group(4) == null ? day.atTime(12, 0) : day.atTime(part(time, 4), part(time, 5), part(time, 6));
            return Optional.of(local.atZone(zone).toInstant());
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }

    private static int part(Matcher time, int group) {
        return Integer.parseInt(time.group(group));
    }
}

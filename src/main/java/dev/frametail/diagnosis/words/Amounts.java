package dev.frametail.diagnosis.words;

import java.util.List;
import java.util.Locale;

/** Numbers as the sentences give them. */
public final class Amounts {
    private Amounts() {}

    public static String whole(double value) {
        long rounded = Math.round(value);
        return rounded < 10_000 ? Long.toString(rounded) : String.format(Locale.ROOT, "%,d", rounded);
    }

    /** With one decimal if it is under 100. */
    public static String brief(double value) {
        return Math.abs(value) < 99.95 ? Double.toString(Math.round(value * 10) / 10.0) : whole(value);
    }

    public static String ms(double ms) {
        return brief(ms) + " ms";
    }

    public static String percent(double share) {
        return whole(100 * Math.min(1, share)) + "%";
    }

    static String fps(double fps) {
        return brief(fps) + " FPS";
    }

    static String times(int count) {
        return count == 1 ? "once" : count == 2 ? "twice" : whole(count) + " times";
    }

    /** Such as "a, b and c". */
    static String list(List<String> items) {
        int last = items.size() - 1;
        return last == 0 ? items.get(0) : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    public static String count(long count, String noun, String plural) {
        return String.format(Locale.ROOT, "%,d ", count) + (count == 1 ? noun : plural);
    }
}

package dev.frametail.report;

import java.util.Locale;
import java.util.regex.Pattern;

/** Counts and users' text, fit to be printed. */
public final class Wording {
    /** Controls, line separators, and whatever turns the direction of the text after it. */
    public static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u061C\\u200E\\u200F\\u202A-\\u202E\\u2066-\\u2069]+");

    private Wording() {}

    /** Text from a file must not steer a terminal, break a line or reverse the words around it. */
    public static String printable(String words) {
        return UNPRINTABLE.matcher(words).replaceAll(" ");
    }

    public static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    public static String counted(long count, String thing) {
        return count(count) + " " + thing + (count == 1 ? "" : "s");
    }
}

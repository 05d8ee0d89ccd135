package dev.frametail.diagnosis;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A spike's culprit, taken apart.
 *
 * @param name of a program, thread, timer or function; empty for an anonymous function
 * @param place a function's file and line, such as {@code save.ts:41}; otherwise empty
 */
public record Culprit(String name, String place) {
    private static final Pattern NAME_AND_PLACE = Pattern.compile("(.*) \\((.+:\\d+|.+\\.\\w+)\\)");
    private static final Pattern PLACE = Pattern.compile(".*(\\.[a-z]+|/[^/]*):\\d+");

    /** The line, and a bundler's hash: hexadecimal, or eight characters of base 64 that are not a word. */
    private static final Pattern OF_ONE_BUILD = Pattern.compile(
            ":\\d+$|[-._]?[0-9a-f]{8,}(?=\\.)|[-.](?![a-z]{8})[\\w-]{8}(?=(\\.chunk|\\.min)?\\.m?js\\b)");

    private static final int LONGEST_MINIFIED_NAME = 2;

    public static Culprit of(String text) {
        Matcher both = NAME_AND_PLACE.matcher(text);
        if (both.matches()) {
            return new Culprit(both.group(1), both.group(2));
        }
        return PLACE.matcher(text).matches() ? new Culprit("", text) : new Culprit(text, "");
    }

    /** Is equal for one culprit in two builds, although its line, its bundle's hash or its minified name differs. */
    public static String identity(String text) {
        Culprit culprit = of(text);
        if (culprit.place.isEmpty()) {
            return text;
        }
        String file = OF_ONE_BUILD.matcher(culprit.place).replaceAll("");
        return culprit.name.length() <= LONGEST_MINIFIED_NAME ? file : culprit.name + " (" + file + ")";
    }
}

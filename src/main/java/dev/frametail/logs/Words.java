package dev.frametail.logs;

import java.util.List;

/** Makes a log's own text fit for a message. */
public final class Words {
    private static final int LONGEST_TEXT = 200;

    private Words() {}

    /** Without control characters, which a terminal would obey. */
    public static String oneLine(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            if (Character.isISOControl(chars[i]) || Character.isSpaceChar(chars[i]) || chars[i] == '\uFEFF') {
                chars[i] = ' ';
            }
        }
        return new String(chars).strip();
    }

    public static String brief(String text) {
        String line = oneLine(text);
        return line.codePointCount(0, line.length()) <= LONGEST_TEXT
                ? line
                : line.substring(0, line.offsetByCodePoints(0, LONGEST_TEXT - 1)) + "…";
    }

    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** The first few items, and how many of {@code total} are not shown. */
    public static String some(List<String> items, int most, long total) {
        int shown = Math.min(most, items.size());
        return String.join(", ", items.subList(0, shown)) + (total > shown ? " and " + (total - shown) + " more" : "");
    }
}

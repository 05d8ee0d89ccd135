package dev.frametail.logs;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The names of a table's columns, found whatever their case, spacing and punctuation. */
public record Header(List<String> names, List<String> keys) {
    public static final int ABSENT = -1;

    public static Header of(List<String> names) {
        List<String> keys = new ArrayList<>();
        for (String name : names) {
            keys.add(key(name));
        }
        return new Header(names, keys);
    }

    public static String key(String name) {
        StringBuilder key = new StringBuilder();
        for (char c : withMicro(name).toLowerCase(Locale.ROOT).toCharArray()) {
            if (Character.isLetterOrDigit(c) || c == '#' || c == '%') {
                key.append(c == 'µ' || c == 'μ' ? 'u' : c);
            }
        }
        return key.toString();
    }

    /** The µ of an 8-bit encoding arrives as U+FFFD, and without it microseconds would pass for seconds. */
    public static String withMicro(String name) {
        return name.replace("\uFFFDs", "µs").replace("\uFFFDS", "µs");
    }

    /** The column of the first of these names that is there. */
    public int find(String... anyOf) {
        // Every format is asked about each of a file's first lines, and most of those are rows of numbers.
        if (isOnlyNumbers()) {
            return ABSENT;
        }
        for (String name : anyOf) {
            int column = keys.indexOf(key(name));
            if (column != ABSENT) {
                return column;
            }
        }
        return ABSENT;
    }

    private boolean isOnlyNumbers() {
        for (String key : keys) {
            for (int i = 0; i < key.length(); i++) {
                if (!Character.isDigit(key.charAt(i))) {
                    return false;
                }
            }
        }
        return true;
    }

    public boolean has(String... anyOf) {
        return find(anyOf) != ABSENT;
    }

    /** The column that the user means: a name, or else a number from 1. */
    public int chosen(Source source, String nameOrNumber) {
        int column = names.contains(nameOrNumber) ? names.indexOf(nameOrNumber) : find(nameOrNumber);
        if (column == ABSENT && nameOrNumber.matches("[0-9]{1,6}")) {
            column = Integer.parseInt(nameOrNumber) - 1;
        }
        if (column < 0 || column >= names.size()) {
            throw source.invalid(
                    "has no column '" + Words.brief(nameOrNumber) + "'; a column is a number from 1 to " + names.size()
                            + " or one of " + this,
                    "column");
        }
        return column;
    }

    public String name(int column) {
        return Words.brief(names.get(column));
    }

    @Override
    public String toString() {
        return Words.brief(Words.some(names, 12, names.size()));
    }
}

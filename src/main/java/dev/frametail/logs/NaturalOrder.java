package dev.frametail.logs;

import java.util.Comparator;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Orders files by name, with {@code run2} before {@code run10}. */
public final class NaturalOrder {
    private static final int WIDTH = 19;
    private static final Pattern NUMBER = Pattern.compile("\\d{1," + WIDTH + "}");

    private NaturalOrder() {}

    public static <T> Comparator<T> by(Function<T, String> name) {
        return Comparator.comparing(name.andThen(NaturalOrder::padNumbers));
    }

    private static String padNumbers(String name) {
        return NUMBER.matcher(name)
                .replaceAll(digits -> "0".repeat(WIDTH - digits.group().length()) + digits.group());
    }
}

package dev.frametail.diagnosis;

/**
 * How a cause or a limit appears in a plot and its legend.
 *
 * @param colour the name of a colour in the style sheets, which have a light and a dark value for it
 * @param symbol a cause's shape, or a limit's abbreviation
 */
public record Key(String name, String colour, String symbol) {}

package dev.frametail.logs.chrome;

import dev.frametail.logs.Words;

/**
 * A function of a page, and where it is defined. Lines and columns count from 0, and are negative if unknown.
 *
 * @param name empty for an anonymous one
 * @param url of its script, or of its source file once a source map has been followed
 * @param isLibrary whether it is known to be someone else's code
 */
record PageFunction(String name, String url, int line, int column, boolean isLibrary) {
    static PageFunction at(String name, String url, long line, long column) {
        return new PageFunction(name, url, (int) line, (int) column, url.contains("/node_modules/"));
    }

    /** False for the browser's own functions, and for the profiler's entries such as "(idle)". */
    boolean hasSource() {
        return line >= 0;
    }

    /** Such as {@code tick (app.js:10)}. A page without a file's name goes by its path, as hosts differ by build. */
    String text() {
        String address = url.split("[?#]", 2)[0];
        if (address.isEmpty()) {
            return Words.brief(name);
        }
        String last = address.substring(address.lastIndexOf('/') + 1);
        String path = address.replaceFirst("^\\w+://[^/]*", "");
        String file = last.contains(".") ? last : path.equals("/") ? "index.html" : path;
        String place = file + (line >= 0 ? ":" + (line + 1) : "");
        return Words.brief(name.isEmpty() ? place : name + " (" + place + ")");
    }
}

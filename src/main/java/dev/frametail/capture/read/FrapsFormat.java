package dev.frametail.capture.read;

/** The frametimes file of FRAPS, whose time is cumulative. */
record FrapsFormat(TimeColumn time) implements TableFormat {
    FrapsFormat(Source source, Header header) {
        this(TimeColumn.of(source, header, header.find("Time (ms)"), Unit.MS, true));
    }

    static boolean recognises(Header header) {
        return header.has("Frame") && header.has("Time (ms)");
    }

    @Override
    public String id() {
        return "fraps";
    }

    @Override
    public Conditions conditions(Row first) {
        return new Conditions("FRAPS");
    }
}

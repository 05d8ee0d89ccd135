package dev.frametail.capture.read;

import java.util.Locale;
import java.util.Set;

/** Unreal Engine's CSV profiler, which adds columns as it runs and ends with its header and a row of metadata. */
record UnrealFormat(TimeColumn time) implements TableFormat {
    private static final Set<String> METADATA_STARTS = Set.of("[hasheaderrowatend]", "[platform]");

    UnrealFormat(Source source, Header header) {
        this(TimeColumn.of(source, header, header.find("FrameTime"), Unit.MS, false));
    }

    static boolean recognises(Header header) {
        return header.has("FrameTime") && header.has("EVENTS", "GameThreadTime");
    }

    @Override
    public String id() {
        return "unreal";
    }

    @Override
    public boolean hasGrowingRows() {
        return true;
    }

    /** The metadata has the user's login id. */
    @Override
    public boolean endsAt(Row row) {
        return !row.isEmpty(0) && METADATA_STARTS.contains(row.text(0).toLowerCase(Locale.ROOT));
    }

    @Override
    public Conditions conditions(Row first) {
        return new Conditions("Unreal CSV profiler");
    }
}

package dev.frametail.logs.tools;

import dev.frametail.logs.Conditions;
import dev.frametail.logs.Header;
import dev.frametail.logs.LogReader;
import dev.frametail.logs.LogStart;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.logs.plain.FirstRows;
import dev.frametail.logs.table.Row;
import dev.frametail.logs.table.TableFormat;
import dev.frametail.logs.table.TimeColumn;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The frametimes file of FRAPS, whose time is cumulative. */
public record FrapsFormat(TimeColumn time) implements TableFormat {
    FrapsFormat(Source source, Header header) {
        this(TimeColumn.of(source, header, header.find("Time (ms)"), Unit.MS, true));
    }

    public static @Nullable LogReader open(LogStart start) throws IOException {
        Header header = start.header();
        if (!header.has("Frame") || !header.has("Time (ms)")) {
            return null;
        }
        // Other programs put each frame's own duration under the same header.
        List<FirstRows> columns = FirstRows.ofTable(start.source(), header, List.of(), start.rowsBelow());
        FirstRows time = columns.get(header.find("Time (ms)"));
        boolean goesUpAndDown = time.values().length >= 8
                && Arrays.stream(time.steps()).filter(step -> step < 0).count() > time.values().length / 5;
        return goesUpAndDown && columns.get(header.find("Frame")).rises()
                ? null
                : start.table(new FrapsFormat(start.source(), header));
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

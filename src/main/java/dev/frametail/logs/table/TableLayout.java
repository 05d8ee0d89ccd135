package dev.frametail.logs.table;

import dev.frametail.logs.Header;
import dev.frametail.logs.Numbers;

/** How the rows under a table's header are read. */
public record TableLayout(TableFormat format, Header header, char delimiter, Numbers numbers) {}

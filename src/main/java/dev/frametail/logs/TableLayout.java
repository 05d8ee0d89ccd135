package dev.frametail.logs;

/** How the rows under a table's header are read. */
record TableLayout(TableFormat format, Header header, char delimiter, Numbers numbers) {}

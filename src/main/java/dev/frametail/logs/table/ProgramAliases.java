package dev.frametail.logs.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.frametail.logs.BulkInput;
import dev.frametail.logs.Header;
import dev.frametail.logs.Lines;
import dev.frametail.logs.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** A table's text with an alias for each program that was not measured. Every row stays, so it gives the same figures. */
public final class ProgramAliases extends BulkInput {
    private final Lines lines;
    private final TableLayout layout;
    private final Row row;
    private final int column;
    private final long headerLine;
    private final Set<String> measured;
    private final Map<String, String> aliases = new HashMap<>();
    private ByteBuffer line = ByteBuffer.allocate(0);

    /** The cursor is on the header. The measured streams are named as their recordings' readings name them. */
    ProgramAliases(Lines lines, TableLayout layout, int column, Set<String> measured) throws IOException {
        this.lines = lines;
        this.layout = layout;
        this.column = column;
        this.measured = measured;
        row = new Row(lines, layout.delimiter(), layout.numbers());
        headerLine = lines.number();
        if (column != Header.ABSENT) {
            lines.rewind(0);
        }
    }

    /** Whether any name needs an alias. It uses the text up. */
    public boolean areNeeded() throws IOException {
        while (column != Header.ABSENT && lines.next()) {
            if (namesOtherProgram()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = 0;
        while (count < length && (line.hasRemaining() || nextLine())) {
            int part = Math.min(length - count, line.remaining());
            line.get(into, offset + count, part);
            count += part;
        }
        return count == 0 && length > 0 ? -1 : count;
    }

    private boolean nextLine() throws IOException {
        if (!lines.next()) {
            return false;
        }
        boolean isRenamed = namesOtherProgram();
        int from = isRenamed ? row.edge(column) + 1 : lines.end();
        int to = isRenamed ? row.edge(column + 1) : lines.end();
        byte[] alias = isRenamed ? aliasOf(row.text(column)).getBytes(UTF_8) : new byte[0];
        line = ByteBuffer.allocate(lines.end() - lines.start() + alias.length + 1)
                .put(lines.bytes, lines.start(), from - lines.start())
                .put(alias)
                .put(lines.bytes, to, lines.end() - to);
        if (lines.isEnded()) {
            line.put((byte) '\n');
        }
        line.flip();
        return true;
    }

    private String aliasOf(String name) {
        return aliases.computeIfAbsent(name, unseen -> "program" + (aliases.size() + 1) + ".exe");
    }

    /** The compositor's name is the same on every machine, and its stalls are evidence. A cut-off row may hold half a name. */
    private boolean namesOtherProgram() {
        if (lines.number() <= headerLine || lines.isTooLong()) {
            return false;
        }
        row.split();
        layout.format().repair(row);
        String name = Words.brief(row.text(column));
        boolean isProgram = row.endsWith(column, ".exe")
                || !Double.isNaN(layout.format().value(row))
                || (row.size() >= layout.header().names().size()
                        && !name.equals(layout.header().name(column)));
        return isProgram
                && !SwapChains.isCompositor(name)
                && !name.startsWith("<")
                && measured.stream().noneMatch(stream -> stream.startsWith(name))
                && !name.isEmpty();
    }
}

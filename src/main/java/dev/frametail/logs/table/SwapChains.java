package dev.frametail.logs.table;

import dev.frametail.logs.Header;
import dev.frametail.logs.Source;
import dev.frametail.logs.Words;
import dev.frametail.recording.Choice;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers a log's swap chains from 0 as they appear, and chooses the one to analyse. */
public final class SwapChains {
    private static final int MOST_STREAMS = 4096;
    private static final int MOST_CHOICES = 12;
    private static final int LONGEST_CELL = 1024;
    private static final Set<String> COMPOSITORS = Set.of("dwm.exe", "dwm");

    private final Source source;
    private final int applicationColumn;
    private final int processColumn;
    private final int chainColumn;

    /** Old logs leave some names empty, so the name tells processes apart only where there is no id. */
    private final int ownerColumn;

    private final List<Chain> all = new ArrayList<>();
    private final @Nullable Chain[] table = new Chain[2 * MOST_STREAMS];
    private @Nullable Chain last;

    /** One swap chain of one process. */
    static final class Chain {
        final int index;
        private final byte[] ownerCell;
        private final byte[] chainCell;
        private final String processId;
        private final String chain;
        private String application = "";
        private long rows;
        private @Nullable Boolean allowed;

        /** What the previous row left for this one; see {@link ChannelColumns#carry}. */
        double carried = Double.NaN;

        private double lastClock = Double.NaN;
        private double lastInterval;
        private boolean hasGeneratedFrame;

        private Chain(int index, byte[] ownerCell, byte[] chainCell, String processId, String chain) {
            this.index = index;
            this.ownerCell = ownerCell;
            this.chainCell = chainCell;
            this.processId = processId;
            this.chain = chain;
        }

        /** With the driver's frame generation, PresentMon writes a present again for each frame that it put on screen. */
        boolean repeats(double clock, double interval, boolean isGenerated) {
            boolean isSame = clock == lastClock && interval == lastInterval;
            hasGeneratedFrame = isGenerated || (isSame && hasGeneratedFrame);
            lastClock = clock;
            lastInterval = interval;
            return isSame && hasGeneratedFrame;
        }

        String application() {
            return application;
        }

        /** What tells its process from the others. */
        ByteBuffer process() {
            return ByteBuffer.wrap(ownerCell);
        }

        long rows() {
            return rows;
        }

        boolean isCompositor() {
            return SwapChains.isCompositor(application);
        }

        private boolean answersTo(String wanted) {
            // A letter of an 8-bit encoding arrives as U+FFFD, which stands for any.
            Pattern name = Pattern.compile(
                    Pattern.quote(application).replace("\uFFFD", "\\E.\\Q"),
                    Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
            return name.matcher(wanted).matches()
                    || name.matcher(wanted + ".exe").matches()
                    || processId.equals(wanted)
                    || (!chain.isEmpty() && address(chain).equals(address(wanted)));
        }

        private static String address(String text) {
            return text.toLowerCase(Locale.ROOT).replaceFirst("^0x0*", "0x");
        }

        /** Empty in a log that does not tell streams apart. */
        @Override
        public String toString() {
            List<String> ids = new ArrayList<>();
            if (!processId.isEmpty()) {
                ids.add("process " + processId);
            }
            if (!chain.isEmpty()) {
                ids.add("swap chain " + chain);
            }
            String both = String.join(", ", ids);
            return application.isEmpty() || both.isEmpty() ? application + both : application + " (" + both + ")";
        }
    }

    public SwapChains(Source source, int applicationColumn, int processColumn, int chainColumn) {
        this.source = source;
        this.applicationColumn = applicationColumn;
        this.processColumn = processColumn;
        this.chainColumn = chainColumn;
        this.ownerColumn = processColumn == Header.ABSENT ? applicationColumn : processColumn;
    }

    /** The row's stream, to which it is counted. */
    Chain add(Row row) {
        Chain stream = last != null && owns(last, row) ? last : lookUp(row);
        if (stream.application.isEmpty() && !row.isEmpty(applicationColumn)) {
            stream.application = Words.brief(row.text(applicationColumn));
            stream.allowed = null;
        }
        stream.rows++;
        last = stream;
        return stream;
    }

    /** Counts a row that is known to be of the same stream as the last. */
    Chain addToLast() {
        Objects.requireNonNull(last).rows++;
        return last;
    }

    private boolean owns(Chain stream, Row row) {
        return row.holds(chainColumn, stream.chainCell) && row.holds(ownerColumn, stream.ownerCell);
    }

    private Chain lookUp(Row row) {
        int slot =
                Math.floorMod(((31 * row.hash(ownerColumn) + row.hash(chainColumn)) * 0x9E3779B9) >> 16, table.length);
        for (Chain stream = table[slot]; stream != null; stream = table[slot]) {
            if (owns(stream, row)) {
                return stream;
            }
            slot = (slot + 1) % table.length;
        }
        byte[] owner = row.content(ownerColumn);
        byte[] chain = row.content(chainColumn);
        if (all.size() == MOST_STREAMS) {
            throw source.tooLarge("has more than " + MOST_STREAMS + " swap chains; record the game's process alone");
        }
        if (owner.length + chain.length > LONGEST_CELL) {
            throw source.invalid("names a process or swap chain with more than " + LONGEST_CELL + " characters");
        }
        Chain stream = new Chain(
                all.size(), owner, chain, Words.brief(row.text(processColumn)), Words.brief(row.text(chainColumn)));
        all.add(stream);
        table[slot] = stream;
        return stream;
    }

    static boolean isCompositor(String application) {
        return COMPOSITORS.contains(application.toLowerCase(Locale.ROOT));
    }

    int applicationColumn() {
        return applicationColumn;
    }

    int count() {
        return all.size();
    }

    /** Whether {@code --process} allows it. */
    boolean allows(Chain stream) {
        String wanted = source.options().process();
        if (stream.allowed == null) {
            stream.allowed = wanted == null || stream.toString().isEmpty() || stream.answersTo(wanted);
        }
        return stream.allowed;
    }

    /** Those that {@code --process} allows, best first: the busiest that is not the desktop's compositor. */
    List<Chain> candidates() {
        String wanted = source.options().process();
        List<Chain> candidates = new ArrayList<>();
        for (Chain stream : all) {
            if (allows(stream)) {
                candidates.add(stream);
            }
        }
        if (candidates.isEmpty() && wanted != null) {
            throw source.invalid("has no process '" + Words.brief(wanted) + "'", "process")
                    .offering(choices(ranked(all)));
        }
        return ranked(candidates);
    }

    private static List<Chain> ranked(List<Chain> streams) {
        return streams.size() == 1
                ? streams
                : streams.stream()
                        .sorted(Comparator.comparing(Chain::isCompositor).thenComparingLong(stream -> -stream.rows))
                        .toList();
    }

    /** Each by the most readable value that picks it out. */
    List<Choice> choices(List<Chain> streams) {
        return streams.stream()
                .limit(MOST_CHOICES)
                .map(stream -> Choice.of(
                        stream + " with " + Words.count(stream.rows, "row"),
                        "process",
                        Stream.of(stream.application, stream.processId, stream.chain)
                                .filter(name -> !name.isEmpty()
                                        && all.stream()
                                                        .filter(other -> other.answersTo(name))
                                                        .count()
                                                == 1)
                                .findFirst()
                                .orElse(stream.processId.isEmpty() ? stream.application : stream.processId)))
                .toList();
    }
}

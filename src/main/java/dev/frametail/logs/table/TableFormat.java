package dev.frametail.logs.table;

import dev.frametail.logs.Conditions;
import dev.frametail.logs.Header;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.recording.Channel;
import java.util.List;
import java.util.Set;

/**
 * What one tool's table means. The methods that take a row run for every frame, and make no objects.
 *
 * <p>{@link #repair}, {@link #isTooWide} and {@link #isMetadata} are skipped for a row that has the same text as the
 * one before in the cells that they looked at. So they keep no state, and take no number from a cell unless they have
 * looked at it as text, as {@link Row#isEmpty} does.
 */
public interface TableFormat {
    /** For programs, such as {@code presentmon}. */
    String id();

    TimeColumn time();

    /** What the log says of its circumstances, given its first row of frames. */
    Conditions conditions(Row first);

    /** May be settled only by the rows, so ask after reading them. */
    default Unit unit() {
        return time().unit();
    }

    default double value(Row row) {
        return row.number(time().index());
    }

    default Clock clock() {
        return Clock.NONE;
    }

    default SwapChains swapChains(Source source) {
        return new SwapChains(source, Header.ABSENT, Header.ABSENT, Header.ABSENT);
    }

    default ChannelColumns channels(Header header, Set<Channel> wanted) {
        return new ChannelColumns(header, wanted);
    }

    /** Whether the rows are calls to present, which can be told from what reached the screen. */
    default boolean logsPresents() {
        return false;
    }

    default boolean isLeftOutAsNotShown(Row row) {
        return false;
    }

    default boolean isGenerated(Row row) {
        return false;
    }

    /** Puts right what the tool is known to write wrongly, before the row is read. */
    default void repair(Row row) {}

    /** Whether the row has more cells than it should, so that its frame time may be in another column. */
    default boolean isTooWide(Row row, int headerWidth) {
        return row.size() > headerWidth && row.filledSize() > headerWidth;
    }

    default boolean isDropped(Row row) {
        return false;
    }

    /** Whether {@code --timing displayed} would work. */
    default boolean hasDisplayedTimes() {
        return false;
    }

    /** Whether the row is about the log, and no frame whatever its cells look like. */
    default boolean isMetadata(Row row) {
        return false;
    }

    /** What such rows are called. */
    default LeftOut.Cause metadata() {
        return LeftOut.Cause.COMMENT;
    }

    /** The column whose text begins a section. */
    default int markColumn() {
        return Header.ABSENT;
    }

    /** Whether the first frame may be timed from some moment long before the log. */
    default boolean mayStartWithJunk() {
        return false;
    }

    default List<String> notes() {
        return List.of();
    }

    /** Signs that the column does not hold frame times, or not in this unit. */
    default List<String> doubts() {
        return List.of();
    }
}

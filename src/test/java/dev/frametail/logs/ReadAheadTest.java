package dev.frametail.logs;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.logs.table.TableReader;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Recording;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** A table that is read on all cores beside the same table read line by line. */
class ReadAheadTest {
    private static final int FEW_LINES = 60;
    private static final int ALL_LINES = Integer.MAX_VALUE;

    /** A header and its row, with the clock T, the frame time F, any number R, and {a|b} for "a, and seldom b". */
    private static final List<List<String>> TABLES = List.of(
            List.of(
                    "Application,ProcessID,SwapChainAddress,Dropped,TimeInSeconds,MsBetweenPresents,MsInPresentAPI,"
                            + "MsBetweenDisplayChange,Other",
                    "{game.exe|a, b.exe|dwm.exe|},{7|8},0x00A{0|1},{0|1},<T>,<F>,<R>,{<R>|0},<R>"),
            List.of(
                    "Application,ProcessID,FrameType,CPUStartTime,CPUBusy,CPUWait,GPUBusy,DisplayedTime",
                    "{a, b.exe|game.exe},7,{Application|AMD AFMF},<T>,<F>,0.25,<R>,{<R>|NA}"),
            List.of(
                    "Application,ProcessID,MsBetweenPresents,Dropped,Motherboard,OS",
                    "game.exe,7,<F>,{0|1|0,5|0,\"Boards, Ltd\",Windows}"),
            List.of(
                    "Application,GPU,MsBetweenPresents,Frame Gen Multiplier,GPU0Clk(MHz),",
                    "game.exe,Some GPU   ,  <F>,{1|2},<R>,"),
            List.of("fps,frametime,cpu_load,elapsed", "60,<F>,<R>,<T>"),
            List.of("Frame, Time (ms)", "    1,  <T>"),
            List.of("EVENTS,FrameTime,GameThreadTime", "{|Loaded|[platform]},<F>,<R>{|,9}"),
            List.of("\"scene\",\"frame_time_ms\"", "{\"intro, é\"|boss},\"<F>\""),
            List.of("scene,frame_time_ms,load", "{intro|Total|# note},<F>,<R>"),
            List.of("intervalMs", "<F>"));

    private static final List<String> INSERTS =
            List.of(",", ",,", ";", "\"", "\n", "\r", "\r\n", " ", "\t", "#", "-", "NA", "e3", "x", "é", "\0");
    private static final Pattern CHOICE = Pattern.compile("\\{([^}]*)}");

    @Property(tries = 150, seed = "16", shrinking = ShrinkingMode.OFF)
    void readingOnAllCoresGivesTheSameFramesChannelsWarningsAndLineNumbers(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] log = damagedLog(random).getBytes(random.nextInt(10) == 0 ? UTF_16 : UTF_8);
        Source source = new Source(
                "run.csv",
                random.nextInt(8) == 0 ? Samples.options("timing", "displayed") : Samples.options(),
                random.nextBoolean() ? Channel.ALL : Set.of(),
                Logs.DEFAULT_MOST_FRAMES);

        assertThat(outcome(source, log, FEW_LINES)).isEqualTo(outcome(source, log, ALL_LINES));
    }

    @Test
    void aLineBreakOfTwoBytesCountsOnceWhereverABlockEnds() {
        for (int shift = 0; shift < 6; shift++) {
            String log = "intervalMs\r\n" + "16.5\r\n".repeat(5000) + " ".repeat(shift) + "16.5\r\n".repeat(500_000);

            assertThat(Samples.read(log + "x\r\n").warnings().get(0).message()).contains("line 505002");
        }
    }

    private static String damagedLog(Random random) {
        List<String> table = TABLES.get(random.nextInt(TABLES.size()));
        String lineBreak = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
        int rows = random.nextInt(8) == 0 ? 30_000 : 500;
        int oneIn = random.nextBoolean() ? 10 : 200;
        StringBuilder log = new StringBuilder(table.get(0)).append(lineBreak);
        long clockMicros = 0;
        String row = "";
        for (int line = 0; line < rows; line++) {
            if (line == 0 || random.nextInt(oneIn) > 0) {
                int micros = 5000 + random.nextInt(10_000);
                clockMicros += micros;
                row = CHOICE.matcher(table.get(1))
                        .replaceAll(choice -> choose(choice.group(1), random, oneIn))
                        .replace("<T>", Double.toString(clockMicros / 1e3))
                        .replace("<F>", Double.toString(micros / 1e3))
                        .replace("<R>", Double.toString(random.nextInt(2000) / 1e2));
            }
            boolean isDamaged = line > FEW_LINES && random.nextInt(oneIn) == 0;
            log.append(isDamaged ? damaged(row, table.get(0), random) : row).append(lineBreak);
            if (line == rows / 2 && random.nextInt(10) == 0) {
                log.append(" ".repeat(Lines.LONGEST_LINE - 4 + random.nextInt(6)) + "9" + lineBreak);
            }
        }
        String text = log.substring(0, log.length() - random.nextInt(2) * random.nextInt(12));
        return switch (random.nextInt(6)) {
            case 0 -> text.replace(',', ';').replaceAll("(?<=\\d)\\.", ",");
            case 1 -> text.replace(',', '\t');
            default -> text;
        };
    }

    private static String choose(String choices, Random random, int oneIn) {
        String[] each = choices.split("\\|", -1);
        return Matcher.quoteReplacement(each[random.nextInt(oneIn) == 0 ? random.nextInt(each.length) : 0]);
    }

    private static String damaged(String row, String header, Random random) {
        int at = random.nextInt(row.length() + 1);
        return switch (random.nextInt(8)) {
            case 0 -> row.substring(0, at);
            case 1 -> row.substring(at);
            case 2 -> header.toLowerCase(Locale.ROOT);
            default -> row.substring(0, at) + INSERTS.get(random.nextInt(INSERTS.size())) + row.substring(at);
        };
    }

    private static List<Object> outcome(Source source, byte[] log, int firstLines) throws IOException {
        Recording run;
        try {
            run = ((TableReader) Formats.open(source, new ByteArrayInputStream(log), null))
                    .read(firstLines, log.length % 3);
        } catch (BadInputException e) {
            return List.of(e.getMessage());
        }
        Frames frames = run.frames();
        List<Object> parts = new ArrayList<>(List.of(run.reading(), run.warnings(), run.conditions()));
        parts.add(Arrays.toString(frames.intervalsNanos(0, frames.rows())));
        parts.add(Arrays.toString(frames.sampledAtNanos()));
        frames.channels().forEach((channel, values) -> parts.add(channel + Arrays.toString(values)));
        run.sensors().forEach(sensor -> parts.add(sensor.channel() + Arrays.toString(sensor.values())));
        return parts;
    }
}

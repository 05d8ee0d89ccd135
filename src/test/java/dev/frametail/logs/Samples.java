package dev.frametail.logs;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.frametail.recording.BadInputException;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** One made-up run of four frames, as each tool would write it. */
public final class Samples {
    static final long[] NANOS = {16_500_000, 17_250_000, 40_125_000, 8_000_000};

    static final String PRESENTMON = """
            Application,ProcessID,SwapChainAddress,Dropped,TimeInSeconds,MsBetweenPresents,MsBetweenDisplayChange
            game.exe,7,0x00A0,0,1.016500,16.500,16.600
            game.exe,7,0x00A0,1,1.033750,17.250,0.000
            game.exe,7,0x00A0,0,1.073875,40.125,57.300
            game.exe,7,0x00A0,0,1.081875,8.000,8.300
            """;
    static final String PRESENTMON_2_0 = """
            Application,ProcessID,SwapChainAddress,CPUStartTime,CPUBusy,CPUWait,DisplayedTime
            game.exe,7,0xA0,1000.000,16.25,0.25,16.6
            game.exe,7,0xA0,1016.500,17.00,0.25,NA
            game.exe,7,0xA0,1033.750,40.00,0.125,57.3
            game.exe,7,0xA0,1073.875,7.50,0.50,8.3
            """;
    static final String OCAT = """
            Application,ProcessID,MsBetweenPresents,Dropped,Motherboard,OS,Processor,GPU #,GPU
            game.exe,7,16.5,0,"Boards, Ltd","Windows 10",Some CPU,1,Some GPU
            game.exe,7,17.25,0
            game.exe,7,40.125,0
            game.exe,7,8,0
            """;
    static final String FRAMEVIEW = """
            Application,GPU,CPU,Resolution,MsBetweenPresents,Frame Gen Multiplier,GPU0Clk(MHz),
            game.exe,Some GPU,Some CPU   ,2560x1440,  16.5,1,1900,
            game.exe,Some GPU,Some CPU   ,2560x1440, 17.25,1,1900,
            game.exe,Some GPU,Some CPU   ,2560x1440,40.125,1,NA,
            game.exe,Some GPU,Some CPU   ,2560x1440,     8,1,1900,
            """;
    static final String CAPFRAMEX_CSV = "//Processor=Some CPU\n//GPU=Some GPU\n//Driver Package=\n" + PRESENTMON;
    static final String CAPFRAMEX_JSON = """
            {"Runs": [{"SensorData": [{"a": [1]}], "CaptureData": {"Dropped": [false, true, false, false], "GpuActive": null,
               "MsBetweenPresents": [16.5, 17.25, 40.125, 8], "MsBetweenDisplayChange": [16.6, "NaN", 57.3, 8.3]}}],
             "Info": {"Processor": "Some CPU", "GPU": "Some GPU", "ProcessName": "game.exe", "Comment": null}}
            """;
    static final String MANGOHUD = """
            os,cpu,gpu,ram,kernel,driver,cpuscheduler
            Some Linux,Some CPU,Some GPU,16777216,6.1,Mesa 24,
            fps,frametime,cpu_load,elapsed
            60.606,16.5,50,16500000
            57.971,17.25,50,33750000
            24.922,40.125,50,73875000
            125,8,50,81875000
            """;
    static final String MANGOHUD_0_6 = """
            v1
            0.6.8
            ---------------------SYSTEM INFO---------------------
            os,cpu,gpu,ram,kernel,driver,cpuscheduler
            Some Linux,Some CPU,Some GPU,16777216,6.1,,
            --------------------FRAME METRICS--------------------
            fps,frametime,cpu_load,elapsed
            0.001,1000000000,50,1000
            60.606,16500,50,16500000
            57.971,17250,50,33750000
            24.922,40125,50,73875000
            125,8000,50,81875000
            """;
    static final String METAL_HUD =
            "metal-HUD: 0,12.50,300.25,16.5,4,17.25,5\nmetal-HUD: 2,12.50,300.25,40.125,30,8,4\n";
    static final String FRAPS = """
            Frame, Time (ms)
                1,     0.000
                2,    16.500
                3,    33.750
                4,    73.875
                5,    81.875
            """;
    static final String UNREAL = """
            EVENTS,FrameTime,GameThreadTime
            ,16.5,3
            LevelLoaded,17.25,3
            ,40.125,3,9
            ,8,3,9
            EVENTS,FrameTime,GameThreadTime,Later
            [HasHeaderRowAtEnd],1,[platform],Windows,[loginid],private-id
            """;
    static final String EXPORT = "intervalMs\n16.5\n17.25\n40.125\n8\n";
    static final String BARE = "16.5\n17.25\n40.125\n8\n";
    static final String TABLE =
            "scene,frame_time_us,load\nintro,16500,0.5\nintro,17250,0.5\nboss,40125,0.9\nboss,8000,0.7\n";

    static final List<String> TABLES = List.of(
            PRESENTMON,
            PRESENTMON_2_0,
            FRAMEVIEW,
            CAPFRAMEX_CSV,
            MANGOHUD,
            MANGOHUD_0_6,
            FRAPS,
            UNREAL,
            EXPORT,
            BARE,
            TABLE);

    public static final Map<String, String> BY_FILE_NAME = Map.ofEntries(
            Map.entry("presentmon.csv", PRESENTMON),
            Map.entry("presentmon-2-0.csv", PRESENTMON_2_0),
            Map.entry("ocat.csv", OCAT),
            Map.entry("frameview.csv", FRAMEVIEW),
            Map.entry("capframex.csv", CAPFRAMEX_CSV),
            Map.entry("capframex.json", CAPFRAMEX_JSON),
            Map.entry("mangohud.csv", MANGOHUD),
            Map.entry("mangohud-0-6.csv", MANGOHUD_0_6),
            Map.entry("fraps.csv", FRAPS),
            Map.entry("unreal.csv", UNREAL),
            Map.entry("export.csv", EXPORT),
            Map.entry("bare.csv", BARE),
            Map.entry("table.csv", TABLE));

    private Samples() {}

    static Recording read(String log, String... flags) {
        return readAll(bytes(log), flags).get(0);
    }

    static List<Recording> readAll(byte[] log, String... flags) {
        try {
            return Logs.recordings(
                    "run.csv",
                    new ByteArrayInputStream(log),
                    options(flags),
                    Set.of(),
                    50_000_000,
                    Logs.DEFAULT_MOST_FRAMES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** From pairs such as "unit", "us". */
    static ReadOptions options(String... flags) {
        Map<String, String> given = new HashMap<>();
        for (int i = 0; i < flags.length; i += 2) {
            given.put(flags[i], flags[i + 1]);
        }
        return new ReadOptions(
                given.get("process"),
                given.get("timing"),
                given.get("column"),
                given.get("unit"),
                given.get("values"),
                given.get("decimal"),
                given.get("frameGeneration"),
                null);
    }

    /** The refusal of a log that is read with these options. */
    static BadInputException refusal(String log, String... options) {
        return assertThatExceptionOfType(BadInputException.class)
                .isThrownBy(() -> read(log, options))
                .actual();
    }

    static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    public static byte[] gzip(byte[]... members) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        for (byte[] member : members) {
            try (OutputStream out = new GZIPOutputStream(packed)) {
                out.write(member);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return packed.toByteArray();
    }

    static byte[] zip(String content, String... names) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(packed)) {
            for (String name : Arrays.asList(names)) {
                ZipEntry entry = new ZipEntry(name);
                entry.setTime(0);
                out.putNextEntry(entry);
                out.write(bytes(content));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }
}

package dev.frametail.bench;

import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.SyntheticGame;
import dev.frametail.diagnosis.SyntheticGame.Frame;
import dev.frametail.diagnosis.SyntheticGame.Stall;
import dev.frametail.recording.PresentMode;
import java.io.BufferedWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** A synthetic PresentMon 2 log of any length, with CPU, GPU and display times and four sensors. */
final class ChannelLog {
    private static final int FRAMES_PER_BLOCK = 50_000;
    private static final String HEADER = "Application,ProcessID,SwapChainAddress,PresentRuntime,SyncInterval,"
            + "PresentFlags,AllowsTearing,PresentMode,TimeInMs,MsBetweenPresents,MsBetweenDisplayChange,"
            + "MsInPresentAPI,MsRenderPresentLatency,MsUntilDisplayed,MsCPUBusy,MsCPUWait,MsGPUBusy,"
            + "GPUUtilization,GPUTemperature,GPUFrequency,GPUPower\n";

    private ChannelLog() {}

    static Path write(int rows, boolean everyTenthIsSpike) throws IOException {
        Path file = Files.createTempFile("frametail-synthetic", ".csv");
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            out.write(HEADER);
            double startMs = 0;
            for (int block = 0; block < rows / FRAMES_PER_BLOCK; block++) {
                Map<Integer, Stall> stalls =
                        everyTenthIsSpike ? everyTenth(block) : SyntheticGame.scatteredStalls(block, FRAMES_PER_BLOCK);
                Frame previous = new Frame(0, 0, 0, 0, 0, 0, PresentMode.INDEPENDENT_FLIP);
                for (Frame frame : new SyntheticGame(8, 6, 2, true, 0, stalls).play(block, FRAMES_PER_BLOCK)) {
                    out.write(row(startMs, previous, frame));
                    previous = frame;
                }
                startMs += previous.presentMs();
            }
        }
        return file;
    }

    /** Of nearly one length, so that the search for a rhythm has the longest chains to follow. */
    private static Map<Integer, Stall> everyTenth(int seed) {
        Random random = new Random(seed);
        Map<Integer, Stall> stalls = new HashMap<>();
        for (int frame = 5; frame < FRAMES_PER_BLOCK; frame += 10) {
            stalls.put(frame, new Stall(random.nextBoolean() ? Cause.CPU : Cause.WAIT, random.nextDouble(40, 42)));
        }
        return stalls;
    }

    private static String row(double startMs, Frame previous, Frame frame) {
        double waitMs = frame.returnMs() - frame.presentMs();
        double[] times = {
            startMs + frame.presentMs(),
            frame.presentMs() - previous.presentMs(),
            frame.shownMs() - previous.shownMs(),
            waitMs,
            frame.gpuDoneMs() - frame.presentMs(),
            frame.shownMs() - frame.presentMs(),
            frame.presentMs() - frame.startMs(),
            waitMs,
            frame.gpuBusyMs()
        };
        StringBuilder row =
                new StringBuilder("Synthetic.exe,9208,0x259DAE0BCF0,DXGI,0,512,1,Hardware: Independent Flip");
        for (double ms : times) {
            row.append(',').append(BigDecimal.valueOf(Math.round(ms * 10_000), 4));
        }
        return row.append(",75.0,64.0,1905.0,168.5\n").toString();
    }
}

package dev.frametail.logs;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Made-up traces and dumps of a display that refreshes every 10 ms, in the shapes of real ones. */
public final class TraceSamples {
    static final long MS = 1_000_000;
    static final int PAGE_PID = 20;

    private TraceSamples() {}

    static Recording read(String log, String... flags) {
        try {
            return Logs.recordings(
                            "trace",
                            new ByteArrayInputStream(Samples.bytes(log)),
                            Samples.options(flags),
                            Channel.ALL,
                            Long.MAX_VALUE,
                            Logs.DEFAULT_MOST_FRAMES)
                    .get(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A page with 20 good frames on each side of a script that drops four. */
    public static String chrome() {
        return new Chrome()
                .frames("d".repeat(20) + "xxxx" + "d".repeat(20))
                .call("spawn", 191, 45)
                .toString();
    }

    /** An app with 20 good frames on each side of one whose layout takes 45 ms. */
    public static String gfxinfo() {
        return new App()
                .frames(20)
                .slow("PerformTraversalsStart", 45)
                .frames(20)
                .dump(0, 41);
    }

    /** A dump of frames that were shown at these milliseconds. */
    public static String surfaceFlinger(long... shownMs) {
        return "10000000\n0\t0\t0\n"
                + LongStream.of(shownMs)
                        .map(ms -> App.START_NANOS + ms * MS)
                        .mapToObj(nanos -> (nanos - 9 * MS) + "\t" + nanos + "\t" + (nanos - 4 * MS) + "\n")
                        .collect(Collectors.joining())
                + "5000900000000\t" + Long.MAX_VALUE + "\t5000900000000\n\n";
    }

    static final class Chrome {
        final List<String> events = new ArrayList<>(List.of("""
                {"args":{"data":{"frames":[{"frame":"A","processId":20,"url":"https://shop.test/?key=secret"},\
                {"frame":"B","parent":"A","processId":30,"url":"https://game.test/"}]}},\
                "name":"TracingStartedInBrowser","ph":"I","pid":10,"tid":10,"ts":0}""", """
                {"args":{"data":{"frame":"A","layerTreeId":1}},"name":"SetLayerTreeId","ph":"I","pid":20,"tid":21,"ts":0}""", """
                {"args":{"name":"CrRendererMain"},"name":"thread_name","ph":"M","pid":20,"tid":21,"ts":0}"""));

        Chrome frames(String refreshes) {
            return frames(PAGE_PID, 0, refreshes);
        }

        /** A letter for each refresh: drawn, x for dropped, partly drawn, begun with nothing to draw, or a dot for none asked for. */
        Chrome frames(int pid, int startMs, String refreshes) {
            for (int id = 0; id < refreshes.length(); id++) {
                char refresh = refreshes.charAt(id);
                long micros = (startMs + 10L * id) * 1000;
                if (refresh != '.') {
                    frameEvent("BeginFrame", pid, id, micros);
                }
                if (refresh == 'd' || refresh == 'p') {
                    frameEvent("DrawFrame", pid, id, micros + 3000);
                }
                if (refresh == 'x' || refresh == 'p') {
                    frameEvent("DroppedFrame", pid, id, micros);
                }
            }
            return this;
        }

        private void frameEvent(String name, int pid, int id, long micros) {
            events.add("{\"args\":{\"frameSeqId\":" + id + ",\"layerTreeId\":1},\"name\":\"" + name
                    + "\",\"ph\":\"I\",\"pid\":" + pid + ",\"tid\":22,\"ts\":" + micros + "}");
        }

        Chrome call(String function, int startMs, int ms) {
            String data = "\"data\":{\"functionName\":\"" + function
                    + "\",\"lineNumber\":7,\"url\":\"https://shop.test/js/app.js?key=secret\"}";
            return task("FunctionCall", data, startMs, ms);
        }

        Chrome task(String name, String args, int startMs, int ms) {
            events.add("{\"args\":{" + args + "},\"dur\":" + ms * 1000 + ",\"name\":\"" + name
                    + "\",\"ph\":\"X\",\"pid\":20,\"tid\":21,\"ts\":" + startMs * 1000 + "}");
            return this;
        }

        /**
         * A CPU profile with a sample every millisecond. Each stretch is "FROM TO STACK" in ms, with the outermost
         * function first. A function is "name", "name@file", "name@file:line:column", or the browser's own "[name]".
         * Between stretches the thread is idle, and in one with the stack "?" it is not sampled.
         */
        Chrome profile(String... stretches) {
            String[] stacks = new String[2000];
            Arrays.fill(stacks, "[(idle)]");
            for (String stretch : stretches) {
                String[] parts = stretch.split(" ", 3);
                Arrays.fill(stacks, Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), parts[2]);
            }
            events.add("""
                    {"args":{"data":{"startTime":0}},"id":"0x1","name":"Profile","ph":"P","pid":20,"tid":21,"ts":0}""");
            Map<String, Integer> ids = new HashMap<>(Map.of("", 1));
            int lastMs = 0;
            for (int ms = 0; ms < stacks.length; ms++) {
                if (stacks[ms].equals("?")) {
                    continue;
                }
                List<String> nodes = new ArrayList<>();
                String path = "";
                for (String function : stacks[ms].split(" ", -1)) {
                    int parent = ids.get(path);
                    path += " " + function;
                    if (ids.putIfAbsent(path, ids.size() + 1) == null) {
                        nodes.add("{\"callFrame\":{%s},\"id\":%d,\"parent\":%d}"
                                .formatted(callFrame(function), ids.get(path), parent));
                    }
                }
                // In reverse, since a trace's events come in any order.
                events.add(0, """
                        {"args":{"data":{"cpuProfile":{"nodes":%s,"samples":[%d]},"timeDeltas":[%d]}},"id":"0x1",\
                        "name":"ProfileChunk","ph":"P","pid":20,"tid":29,"ts":%d}""".formatted(nodes, ids.get(path), (ms - lastMs) * 1000, ms * 1000));
                lastMs = ms;
            }
            return this;
        }

        private static String callFrame(String function) {
            if (function.startsWith("[")) {
                return "\"functionName\":\"" + function.substring(1, function.length() - 1) + "\"";
            }
            String[] parts = (function + (function.contains("@") ? "" : "@app.js") + ":40:0").split("[@:]", -1);
            return "\"functionName\":\"%s\",\"url\":\"https://shop.test/%s\",\"lineNumber\":%s,\"columnNumber\":%s"
                    .formatted(parts[0], parts[1], parts[2], parts[3]);
        }

        String array() {
            return "[\n" + String.join(",\n", events) + "]";
        }

        @Override
        public String toString() {
            return "{\"traceEvents\":" + array() + "}";
        }
    }

    static final class App {
        static final long START_NANOS = 5_000_000 * MS;
        static final String ANDROID_6 = "Flags,IntendedVsync,Vsync,OldestInputEvent,NewestInputEvent,HandleInputStart,"
                + "AnimationStart,PerformTraversalsStart,DrawStart,SyncQueued,SyncStart,IssueDrawCommandsStart,"
                + "SwapBuffers,FrameCompleted,";
        static final String ANDROID_12 = "Flags,FrameTimelineVsyncId,IntendedVsync,Vsync,InputEventId,HandleInputStart,"
                + "AnimationStart,PerformTraversalsStart,DrawStart,FrameDeadline,FrameInterval,FrameStartTime,SyncQueued,"
                + "SyncStart,IssueDrawCommandsStart,SwapBuffers,FrameCompleted,DequeueBufferDuration,QueueBufferDuration,"
                + "GpuCompleted,SwapBuffersCompleted,DisplayPresentTime,CommandSubmissionCompleted,";
        private static final long PERIOD_NANOS = 10 * MS;
        private static final List<String> STAGES = List.of(
                "IntendedVsync",
                "HandleInputStart",
                "AnimationStart",
                "PerformTraversalsStart",
                "DrawStart",
                "SyncQueued",
                "SyncStart",
                "IssueDrawCommandsStart",
                "SwapBuffers",
                "FrameCompleted");

        final List<String> rows = new ArrayList<>();
        private final String header;
        private long dueNanos = START_NANOS;
        private long uiFreeNanos;
        private long renderFreeNanos;

        App() {
            this(ANDROID_12);
        }

        App(String header) {
            this.header = header;
        }

        App frames(int count) {
            for (int i = 0; i < count; i++) {
                slow("", 0);
            }
            return this;
        }

        App idle(int ms) {
            dueNanos += ms * MS;
            return this;
        }

        /** Frames that each begin so many refreshes after the one before, though they could have been sooner. */
        App paced(int refreshes, int count) {
            for (int i = 0; i < count; i++) {
                slow("", 0).idle(10 * (refreshes - 1));
            }
            return this;
        }

        /** A frame whose stages take 0.5 ms each, but for the one that begins at this column. */
        App slow(String stage, int ms) {
            long[] at = new long[STAGES.size()];
            at[0] = dueNanos;
            for (int i = 1; i < at.length; i++) {
                long freeNanos = i == 1 ? uiFreeNanos : STAGES.get(i).equals("SyncStart") ? renderFreeNanos : 0;
                at[i] = Math.max(freeNanos, at[i - 1] + (STAGES.get(i - 1).equals(stage) ? ms * MS : MS / 2));
            }
            long vsync = at[1] - (at[1] - dueNanos) % PERIOD_NANOS;
            StringBuilder row = new StringBuilder();
            for (String column : header.replaceFirst(",$", "").split(",", -1)) {
                row.append(
                                switch (column) {
                                    case "Vsync", "FrameInterval" -> vsync;
                                    case "FrameStartTime" -> PERIOD_NANOS;
                                    case "FrameDeadline" -> vsync + PERIOD_NANOS;
                                    case "GpuCompleted" -> at[at.length - 1];
                                    default -> STAGES.contains(column) ? at[STAGES.indexOf(column)] : 0;
                                })
                        .append(',');
            }
            rows.add(row.toString());
            dueNanos = vsync + PERIOD_NANOS;
            uiFreeNanos = at[STAGES.indexOf("IssueDrawCommandsStart")];
            renderFreeNanos = at[at.length - 1];
            return this;
        }

        String dump(int fromRow, int toRow) {
            return """
                    Applications Graphics Acceleration Info:
                    Uptime: 5000100 Realtime: 5000100

                    ** Graphics info for pid 4321 [test.shop] **

                    Total frames rendered: 41
                    HISTOGRAM: 5ms=40 6ms=0

                    Profile data in ms:

                    \ttest.shop/test.shop.Main/android.view.ViewRootImpl@1a2b3c (visibility=0)
                    Window: test.shop/test.shop.Main

                    ---PROFILEDATA---
                    %s
                    %s
                    ---PROFILEDATA---

                    View hierarchy:

                      test.shop/test.shop.Main/android.view.ViewRootImpl@1a2b3c
                      56 views, 91.07 kB of render nodes

                    """.formatted(header, String.join("\n", rows.subList(fromRow, toRow)));
        }
    }
}

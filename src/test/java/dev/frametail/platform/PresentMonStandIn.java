package dev.frametail.platform;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Plays PresentMon under Wine, which has no trace sessions; and, by its first argument, the game and another program.
 * It replays {@code replay.csv} in real time as the game's frames. Now and then it lengthens one, during which the
 * other program works. The file {@code session} stands for its trace session.
 */
final class PresentMonStandIn {
    static final int SPIKE_MS = 700;

    private static final int ROWS_BETWEEN_SPIKES = 250;
    private static final Path SESSION = Path.of("session");
    private static final Path GAME_ID = Path.of("game.id");

    private PresentMonStandIn() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> words = List.of(arguments);
        if (words.contains("game")) {
            System.out.println("The game says hello");
            Path draft = Files.writeString(
                    Path.of("game.draft"), Long.toString(ProcessHandle.current().pid()));
            Files.move(draft, GAME_ID);
            Thread.sleep(Long.parseLong(words.get(1)) * 1000);
            Files.delete(GAME_ID);
            System.exit(Integer.parseInt(words.get(2)));
        } else if (words.contains("work")) {
            while (System.in.read() >= 0) {
                long end = System.nanoTime() + SPIKE_MS * 1_000_000L;
                for (int core = 0; core < Runtime.getRuntime().availableProcessors(); core++) {
                    new Thread(() -> {
                                while (System.nanoTime() < end) {
                                    Thread.onSpinWait();
                                }
                            })
                            .start();
                }
            }
        } else if (words.contains("--terminate_existing_session")) {
            Files.delete(SESSION);
        } else {
            Files.writeString(SESSION, String.join(" ", words));
            replay();
        }
    }

    private static void replay() throws IOException, InterruptedException {
        Path bin = Path.of(System.getProperty("java.home"), "bin");
        Process updater = new ProcessBuilder(
                        bin.resolve("updater.exe").toString(), PresentMonStandIn.class.getName(), "work")
                .start();
        List<String> log = Files.readAllLines(Path.of("replay.csv"));
        List<String> header = List.of(log.get(0).split(",", -1));
        while (!Files.exists(GAME_ID) && Files.exists(SESSION)) {
            Thread.sleep(20);
        }
        String id = Files.exists(GAME_ID) ? Files.readString(GAME_ID) : "";
        PrintStream out = new PrintStream(System.out, true, UTF_16LE);
        out.println(log.get(0));
        long nanos = System.nanoTime();
        for (int row = 1; Files.exists(SESSION); row++) {
            String[] cells = log.get(1 + row % (log.size() - 1)).split(",", -1);
            int interval = header.indexOf("MsBetweenPresents");
            if (row % ROWS_BETWEEN_SPIKES == 0) {
                cells[interval] = Integer.toString(SPIKE_MS);
                updater.getOutputStream().write(1);
                updater.getOutputStream().flush();
            }
            nanos += Math.round(Double.parseDouble(cells[interval]) * 1e6);
            TimeUnit.NANOSECONDS.sleep(nanos - System.nanoTime());
            // Java's clock is the performance counter, which ticks every 100 ns.
            cells[header.indexOf("TimeInQPC")] = Long.toString(nanos / 100);
            String rest = String.join(",", List.of(cells).subList(2, cells.length));
            out.println("private.exe,999999," + rest);
            if (Files.exists(GAME_ID)) {
                out.println("game.exe," + id + "," + rest);
            }
        }
        updater.getOutputStream().close();
    }
}

package dev.frametail.record.web;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Turns the mouse wheel in the middle of the window, down to the end and up again. The browser paces each gesture. */
final class Scroller {
    private static final int PIXELS_PER_SECOND = 1000;

    /** Short enough to notice soon that a list has grown. */
    private static final int LONGEST_GESTURE = 3000;

    private static final int SHORTEST_GESTURE = 20;

    /** Many apps scroll an element, and not the document. */
    private static final String ROOM = """
            (() => {
              const x = innerWidth / 2, y = innerHeight / 2;
              const scrolls = (box) =>
                box.scrollHeight > box.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(box).overflowY);
              let box = document.elementFromPoint(x, y);
              while (box?.shadowRoot && (box.shadowRoot.elementFromPoint(x, y) ?? box) !== box) {
                box = box.shadowRoot.elementFromPoint(x, y);
              }
              while (box && !scrolls(box)) box = box.parentElement ?? box.getRootNode().host;
              box ??= document.scrollingElement ?? document.documentElement;
              return { x, y, up: box.scrollTop, down: box.scrollHeight - box.clientHeight - box.scrollTop };
            })()""";

    private final DevTools devTools;
    private final Tab tab;
    private boolean isDown;
    private boolean hasHadRoom;

    Scroller(DevTools devTools, Tab tab) {
        this.devTools = devTools;
        this.tab = tab;
    }

    /** A page without room still gets the wheel, since a map or an iframe may answer to it. */
    CompletableFuture<JsonNode> nextGesture() throws IOException, InterruptedException {
        JsonNode room = tab.evaluate(ROOM);
        int up = room.path("up").asInt();
        int down = room.path("down").asInt();
        boolean hasRoom = Math.max(up, down) >= SHORTEST_GESTURE;
        hasHadRoom |= hasRoom;
        isDown = (isDown ? down : up) >= SHORTEST_GESTURE ? isDown : !isDown;
        int pixels = hasRoom ? Math.min(LONGEST_GESTURE, isDown ? down : up) : LONGEST_GESTURE;
        return devTools.send(
                "Input.synthesizeScrollGesture",
                Map.of(
                        "x",
                        room.path("x").asInt(),
                        "y",
                        room.path("y").asInt(),
                        "yDistance",
                        isDown ? -pixels : pixels,
                        "speed",
                        PIXELS_PER_SECOND,
                        "gestureSourceType",
                        "mouse"));
    }

    boolean hasHadRoom() {
        return hasHadRoom;
    }
}

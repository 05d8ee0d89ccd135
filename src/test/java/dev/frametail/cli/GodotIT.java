package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.frametail.platform.ExternalCommand;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's two scripts in Godot 3, in a game with planted stalls. */
@Tag("platform")
class GodotIT {
    @Test
    void theManualsExampleNamesTheTimerAndTheSection(@TempDir Path game) throws IOException {
        for (String tool : List.of("godot3", "xvfb-run")) {
            assumeTrue(
                    ExternalCommand.searchPath().anyMatch(folder -> Files.isExecutable(folder.resolve(tool))),
                    tool + " is not installed");
        }
        List<String> scripts = Pattern.compile("(?s)```gdscript\n(.*?)```")
                .matcher(Files.readString(Path.of("docs/engines.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        Files.writeString(game.resolve("frames.gd"), scripts.get(0));
        Files.writeString(game.resolve("main.gd"), """
                extends Node
                var frame = 0
                func think():
                    OS.delay_msec(400 if frame in [150, 190] else 1)
                func _process(_delta):
                    frame += 1
                    if frame % 70 == 0:
                        print("Spawned 3 enemies, 2 chests")
                    if frame == 120:
                        Frames.mark = "boss fight"
                    if frame == 240:
                        get_tree().quit()
                """ + scripts.get(1).indent(4));
        Files.writeString(game.resolve("main.tscn"), """
                [gd_scene load_steps=2 format=2]
                [ext_resource path="res://main.gd" type="Script" id=1]
                [node name="Main" type="Node"]
                script = ExtResource( 1 )
                """);
        Files.writeString(game.resolve("project.godot"), """
                config_version=4
                [application]
                run/main_scene="res://main.tscn"
                [autoload]
                Frames="*res://frames.gd"
                [debug]
                settings/fps/force_fps=60
                [display]
                window/size/width=64
                window/size/height=64
                """);
        try (TestServer server = TestServer.start()) {
            Cli stream = Cli.run(
                    "stream",
                    "--server",
                    server.uri("/"),
                    "--json",
                    "--exec",
                    "env",
                    "HOME=" + game,
                    "xvfb-run",
                    "-a",
                    "godot3",
                    "--path",
                    game,
                    "--video-driver",
                    "GLES2",
                    "--audio-driver",
                    "Dummy");

            assertThat(stream.json().getJsonObject("stats").getInteger("frames"))
                    .isEqualTo(239);
            JsonObject diagnosis =
                    server.getJson("/api/v1/runs/" + stream.json().getString("run") + "/diagnosis");
            assertThat(diagnosis.getJsonArray("spikes").stream().map(JsonObject.class::cast))
                    .filteredOn(spike -> List.of(149, 189).contains(spike.getInteger("frame")))
                    .extracting(spike -> spike.getString("culprit") + " in " + spike.getString("section"))
                    .containsExactly("ai in boss fight", "ai in boss fight");
        }
    }
}

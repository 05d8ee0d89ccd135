package dev.frametail.bench;

import io.vertx.core.DeploymentOptions;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.SocketAddress;

/** The yardstick: a bare Vert.x server that sends each batch back, on as many event loops as Frametail has. */
public final class EchoServer {
    private EchoServer() {}

    public static void main(String[] none) {
        Vertx.vertx()
                .deployVerticle(
                        () -> context -> context.owner()
                                .createHttpServer(new HttpServerOptions()
                                        .setPerFrameWebSocketCompressionSupported(false)
                                        .setPerMessageWebSocketCompressionSupported(false))
                                .webSocketHandler(socket -> socket.binaryMessageHandler(socket::writeBinaryMessage)
                                        .textMessageHandler(
                                                text -> socket.writeTextMessage(text.replace("\"start\"", "\"started\"")
                                                        .replace("finish", "result"))))
                                .listen(SocketAddress.sharedRandomPort(1, "127.0.0.1"))
                                .onSuccess(server ->
                                        System.out.println("Echo is ready at http://127.0.0.1:" + server.actualPort())),
                        new DeploymentOptions()
                                .setInstances(Runtime.getRuntime().availableProcessors()));
    }
}

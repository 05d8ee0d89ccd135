package dev.frametail.bench;

import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.ServerWebSocket;
import io.vertx.core.net.SocketAddress;

/** The yardstick: a bare Vert.x server that sends each batch back, on as many event loops as Frametail has. */
public final class EchoServer extends VerticleBase {
    private static volatile int port;

    public static void main(String[] none) {
        int cores = Runtime.getRuntime().availableProcessors();
        Vertx.vertx()
                .deployVerticle(EchoServer::new, new DeploymentOptions().setInstances(cores))
                .await();
        System.out.println("Echo is ready at http://127.0.0.1:" + port);
    }

    @Override
    public Future<?> start() {
        return vertx.createHttpServer(new HttpServerOptions()
                        .setPerFrameWebSocketCompressionSupported(false)
                        .setPerMessageWebSocketCompressionSupported(false))
                .webSocketHandler(EchoServer::echo)
                .listen(SocketAddress.sharedRandomPort(1, "127.0.0.1"))
                .onSuccess(server -> port = server.actualPort());
    }

    /** The load generator waits for "started" and "result", so those two words are swapped in. */
    private static void echo(ServerWebSocket socket) {
        socket.binaryMessageHandler(socket::writeBinaryMessage)
                .textMessageHandler(text -> socket.writeTextMessage(
                        text.replace("\"start\"", "\"started\"").replace("finish", "result")));
    }
}

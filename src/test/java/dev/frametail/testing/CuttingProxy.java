package dev.frametail.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A TCP proxy on loopback that fails on demand, as a network does. */
public final class CuttingProxy implements AutoCloseable {
    private final ServerSocket listener;
    private final int targetPort;
    private final Set<Socket> open = ConcurrentHashMap.newKeySet();
    private final Set<Socket> silenced = ConcurrentHashMap.newKeySet();
    private volatile boolean refusing;
    private boolean stalled;

    private CuttingProxy(int targetPort) throws IOException {
        this.listener = new ServerSocket(0, 128, InetAddress.getLoopbackAddress());
        this.targetPort = targetPort;
    }

    public static CuttingProxy to(int port) {
        try {
            CuttingProxy proxy = new CuttingProxy(port);
            inBackground(proxy::accept);
            return proxy;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Drops every open connection, with whatever a stall holds back. */
    public void cut() {
        open.forEach(this::drop);
    }

    /** The connections that are open now stay open and never pass another byte. New ones work. */
    public void silence() {
        silenced.addAll(open);
    }

    /** While on, a new connection is dropped at once. Open ones go on. */
    public void refuse(boolean on) {
        refusing = on;
    }

    /** While on, connections stay open but no byte passes. */
    public synchronized void stall(boolean on) {
        stalled = on;
        notifyAll();
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            cut();
            stall(false);
        }
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                connect(listener.accept());
            } catch (IOException closed) {
                // The loop's condition tells whether that was the end.
            }
        }
    }

    private void connect(Socket client) {
        open.add(client);
        if (refusing) {
            drop(client);
            return;
        }
        try {
            Socket target = new Socket(InetAddress.getLoopbackAddress(), targetPort);
            open.add(target);
            inBackground(() -> pump(client, target));
            inBackground(() -> pump(target, client));
        } catch (IOException targetIsDown) {
            drop(client);
        }
    }

    private void pump(Socket from, Socket to) {
        byte[] buffer = new byte[16 * 1024];
        try {
            to.setTcpNoDelay(true);
            for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                awaitFlow();
                if (!silenced.contains(from)) {
                    to.getOutputStream().write(buffer, 0, count);
                }
            }
            awaitFlow();
        } catch (IOException | InterruptedException ended) {
            // Either end going away ends the pair.
        } finally {
            drop(from);
            drop(to);
        }
    }

    private synchronized void awaitFlow() throws InterruptedException {
        while (stalled) {
            wait();
        }
    }

    private void drop(Socket socket) {
        open.remove(socket);
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "cutting-proxy");
        thread.setDaemon(true);
        thread.start();
    }
}

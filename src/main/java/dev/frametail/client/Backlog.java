package dev.frametail.client;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The intervals that are not durable yet, by their offset in the run. When it is full, whoever adds has to wait. */
final class Backlog {
    private final double[] ringMs;
    private long durable;
    private long added;
    private boolean isClosed;

    Backlog(int capacity) {
        ringMs = new double[capacity];
    }

    /** False once it is closed. */
    synchronized boolean add(double intervalMs) throws InterruptedException {
        while (added - durable == ringMs.length && !isClosed) {
            wait();
        }
        if (!isClosed) {
            ringMs[(int) (added++ % ringMs.length)] = intervalMs;
        }
        return !isClosed;
    }

    /** Up to {@code most} intervals from an offset on. While there are fewer, and more may come, it lingers first. */
    synchronized double[] from(long offset, int most, Duration linger) throws InterruptedException {
        long deadline = System.nanoTime() + linger.toNanos();
        while (added - offset < most && !isClosed && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        double[] batch = new double[(int) Math.min(most, added - offset)];
        for (int i = 0; i < batch.length; i++) {
            batch[i] = ringMs[(int) ((offset + i) % ringMs.length)];
        }
        return batch;
    }

    synchronized void release(long nowDurable) {
        durable = Math.max(durable, Math.min(added, nowDurable));
        notifyAll();
    }

    synchronized boolean canGoOnFrom(long offset) {
        return offset >= durable && offset <= added;
    }

    synchronized boolean endsAt(long offset) {
        return isClosed && offset == added;
    }

    synchronized long durable() {
        return durable;
    }

    synchronized long size() {
        return added - durable;
    }

    synchronized void close() {
        isClosed = true;
        notifyAll();
    }
}

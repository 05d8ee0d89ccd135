package dev.frametail.recording;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;

/**
 * Work for the other cores, whose results one thread takes in the order in which it started them. That thread does the
 * tasks that nobody has begun instead of waiting, so a busy pool never holds it up.
 */
public final class InOrder<T> {
    private final Deque<FutureTask<T>> tasks = new ArrayDeque<>();

    public void start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        tasks.add(task);
        ForkJoinPool.commonPool().execute(task);
    }

    /** How many results are yet to be taken. */
    public int size() {
        return tasks.size();
    }

    /** The result of the oldest task, or what it threw. */
    public T take() throws IOException {
        FutureTask<T> oldest = tasks.getFirst();
        for (FutureTask<T> task : tasks) {
            if (!oldest.isDone()) {
                // Returns at once if another thread has begun it.
                task.run();
            }
        }
        try {
            return tasks.removeFirst().get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }
}

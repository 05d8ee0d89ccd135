package dev.frametail.faults;

import java.util.concurrent.Callable;

/** Works on a thread of its own until it is wound up, and throws if the server breaks its word. */
interface Client extends Callable<Void> {
    /** How often it has been told that more of its data is safe. */
    long promises();

    /** Has it deliver what it has begun, and begin no more. */
    void windUp();
}

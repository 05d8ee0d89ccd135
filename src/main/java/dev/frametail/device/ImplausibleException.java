package dev.frametail.device;

/** No real test could have produced these timings. The message says why. */
public final class ImplausibleException extends RuntimeException {
    ImplausibleException(String reason) {
        super(reason, null, false, false);
    }
}

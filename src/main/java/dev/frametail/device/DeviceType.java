package dev.frametail.device;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What the visitor says the device is. A device is ranked only among its own type. */
public enum DeviceType {
    PHONE,
    TABLET,
    LAPTOP,
    DESKTOP;

    public static Optional<DeviceType> named(String name) {
        return Arrays.stream(values())
                .filter(type -> type.toString().equals(name))
                .findFirst();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

package dev.frametail.device;

/** The devices that can be compared with each other. */
public record Cohort(Workload workload, DeviceType type) {}

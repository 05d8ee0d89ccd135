package dev.frametail.run.live;

import dev.frametail.run.LocalBus.Address;
import dev.frametail.run.LocalBus.RequestAddress;
import dev.frametail.run.RunHeader;
import dev.frametail.run.RunView;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** One worker's addresses. Each has its own, because consumers that share an address take turns at its messages. */
record WorkerAddresses(
        Address<List<Command>> commands,
        Address<UUID> losses,
        Address<UUID> watchers,
        RequestAddress<UUID, Optional<RunView>> views,
        RequestAddress<UUID, Boolean> flushes,
        RequestAddress<UUID, Boolean> absences,
        RequestAddress<UUID, Optional<RunHeader>> headers,
        RequestAddress<UUID, Boolean> deletions) {

    static WorkerAddresses of(int worker) {
        String prefix = "frametail.analysis." + worker;
        return new WorkerAddresses(
                new Address<>(prefix + ".commands"),
                new Address<>(prefix + ".losses"),
                new Address<>(prefix + ".watchers"),
                new RequestAddress<>(prefix + ".views"),
                new RequestAddress<>(prefix + ".flushes"),
                new RequestAddress<>(prefix + ".absences"),
                new RequestAddress<>(prefix + ".headers"),
                new RequestAddress<>(prefix + ".deletions"));
    }
}

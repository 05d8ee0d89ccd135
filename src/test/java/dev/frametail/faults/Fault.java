package dev.frametail.faults;

import static dev.frametail.faults.Crowd.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** What can go wrong. A fault removes its own cause before it returns, but starts no database: that is the server's job. */
enum Fault {
    SOCKETS_CUT(20) {
        @Override
        void strike(Node node, Crowd crowd, Random random) {
            node.proxy().cut();
        }
    },
    /** The stall swallows batches and answers that their senders take for sent. */
    SOCKETS_STALLED_THEN_CUT(20) {
        @Override
        void strike(Node node, Crowd crowd, Random random) throws Exception {
            node.proxy().stall(true);
            Thread.sleep(random.nextInt(50, 400));
            node.proxy().cut();
            node.proxy().stall(false);
        }
    },
    /** For longer than the resume window, so the runs leave memory and are packed before their clients return. */
    NETWORK_DOWN(2) {
        @Override
        void strike(Node node, Crowd crowd, Random random) throws Exception {
            node.proxy().refuse(true);
            node.proxy().cut();
            Thread.sleep(random.nextInt(1200, 2500));
            node.proxy().refuse(false);
        }
    },
    SERVER_KILLED(2) {
        @Override
        void strike(Node node, Crowd crowd, Random random) {
            node.server().kill();
            node.start();
        }
    },
    SERVER_TERMINATED(1) {
        @Override
        void strike(Node node, Crowd crowd, Random random) {
            node.server().terminate();
            node.start();
        }
    },
    /** The worst moment: much is received and not durable, and a statement of the dead server is yet to run. */
    SERVER_KILLED_WHILE_DATABASE_STALLED(1) {
        @Override
        void strike(Node node, Crowd crowd, Random random) throws Exception {
            Postgres postgres = node.postgres();
            postgres.freeze();
            try {
                Thread.sleep(random.nextInt(600, 1200));
                node.server().kill();
            } finally {
                postgres.thaw();
            }
            node.start();
        }
    },
    POSTMASTER_KILLED(8) {
        @Override
        void strike(Node node, Crowd crowd, Random random) throws Exception {
            node.postgres().postmaster().destroyForcibly();
        }
    },
    /** As the kernel does when memory runs out. PostgreSQL then drops every connection and replays its log. */
    BACKEND_KILLED(6) {
        @Override
        void strike(Node node, Crowd crowd, Random random) throws Exception {
            node.postgres().backends().forEach(ProcessHandle::destroyForcibly);
        }
    },
    /** One in four outlasts the deadline of a statement, which then runs beside its own repeat. */
    DATABASE_STALLED(3) {
        @Override
        void strike(Node node, Crowd crowd, Random random) throws Exception {
            boolean pastDeadline = random.nextInt(4) == 0;
            double failures = node.failedCommits();
            Postgres postgres = node.postgres();
            postgres.freeze();
            try {
                assertThat(node.isReady()).as("ready without a database").isFalse();
                long received = crowd.received();
                patiently("live figures go on").until(() -> crowd.received() > received);
                if (pastDeadline) {
                    awaitFailedCommit(node, failures);
                }
            } finally {
                postgres.thaw();
            }
        }
    },
    DISK_FULL_FOR_TABLES(4) {
        @Override
        void strike(Node node, Crowd crowd, Random random) throws Exception {
            // Or the room that packing left inside the table would last for minutes.
            node.postgres().sql("VACUUM FULL run_chunk");
            double failures = node.failedCommits();
            node.disk().fill();
            try {
                awaitFailedCommit(node, failures);
                Thread.sleep(random.nextInt(500));
            } finally {
                node.disk().free();
            }
        }
    },
    /** PostgreSQL panics when it cannot begin a segment of its log, and cannot start again until there is room. */
    DISK_FULL_FOR_LOG(2) {
        @Override
        void strike(Node node, Crowd crowd, Random random) throws Exception {
            Postgres postgres = node.postgres();
            double failures = node.failedCommits();
            node.disk().fill();
            try {
                String nextSegment = "SELECT pg_logical_emit_message(false, '', ''), pg_switch_wal()";
                patiently("PostgreSQL panics").until(() -> catchThrowable(() -> postgres.sql(nextSegment)) != null);
                awaitFailedCommit(node, failures);
                Thread.sleep(random.nextInt(500, 1500));
            } finally {
                node.disk().free();
            }
        }
    };

    /** How often it is drawn. The slow ones are rare. */
    private final int weight;

    Fault(int weight) {
        this.weight = weight;
    }

    abstract void strike(Node node, Crowd crowd, Random random) throws Exception;

    boolean fillsDisk() {
        return this == DISK_FULL_FOR_TABLES || this == DISK_FULL_FOR_LOG;
    }

    /** Each of the kinds once and then more by weight, up to the count, in random order. */
    static List<Fault> schedule(List<Fault> kinds, int count, Random random) {
        List<Fault> urn = kinds.stream()
                .flatMap(kind -> Collections.nCopies(kind.weight, kind).stream())
                .toList();
        List<Fault> faults = new ArrayList<>(kinds);
        while (faults.size() < count) {
            faults.add(urn.get(random.nextInt(urn.size())));
        }
        Collections.shuffle(faults, random);
        return faults;
    }

    private static void awaitFailedCommit(Node node, double before) {
        patiently("a commit fails").until(() -> node.failedCommits() > before);
    }
}

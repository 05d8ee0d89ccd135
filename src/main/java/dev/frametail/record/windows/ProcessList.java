package dev.frametail.record.windows;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.IntByReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Every process's counters, from one call of {@code NtQuerySystemInformation}. It opens no process, which anti-cheat
 * programs watch for. The offsets are those of SYSTEM_PROCESS_INFORMATION and SYSTEM_THREAD_INFORMATION in 64 bits.
 */
final class ProcessList {
    private static final int SYSTEM_PROCESS_INFORMATION = 5;
    private static final int STATUS_INFO_LENGTH_MISMATCH = 0xC0000004;

    private final Function query = Function.getFunction("ntdll", "NtQuerySystemInformation");
    private Memory buffer = new Memory(1 << 20);

    /** One process, valid until the list is read again. Times are in steps of 100 ns, and move with the clock's tick. */
    record Entry(ByteBuffer list, long address, int offset) {
        private static final int FIRST_THREAD = 256;
        private static final int THREAD_BYTES = 80;

        long hardFaults() {
            return Integer.toUnsignedLong(list.getInt(offset + 16));
        }

        long created() {
            return list.getLong(offset + 32);
        }

        long runningTime() {
            return list.getLong(offset + 40) + list.getLong(offset + 48);
        }

        /** The program's base name. The idle process has none. */
        String name() {
            byte[] name = new byte[list.getChar(offset + 56)];
            if (name.length > 0) {
                list.get((int) (list.getLong(offset + 64) - address), name);
            }
            return new String(name, UTF_16LE);
        }

        long id() {
            return list.getLong(offset + 80);
        }

        long parent() {
            return list.getLong(offset + 88);
        }

        /** From the disk's cache and from pipes too. */
        long bytesRead() {
            return list.getLong(offset + 232);
        }

        long bytesWritten() {
            return list.getLong(offset + 240);
        }

        Map<Long, Long> runningTimesByThread() {
            Map<Long, Long> times = new HashMap<>();
            for (int thread = 0; thread < list.getInt(offset + 4); thread++) {
                int at = offset + FIRST_THREAD + thread * THREAD_BYTES;
                times.put(list.getLong(at + 48), list.getLong(at) + list.getLong(at + 8));
            }
            return times;
        }
    }

    List<Entry> read() {
        int status = fill();
        while (status == STATUS_INFO_LENGTH_MISMATCH) {
            buffer = new Memory(2 * buffer.size());
            status = fill();
        }
        if (status < 0) {
            throw new IllegalStateException("Windows did not list its processes: 0x" + Integer.toHexString(status));
        }
        return entries(buffer.getByteBuffer(0, buffer.size()), Pointer.nativeValue(buffer));
    }

    private int fill() {
        return query.invokeInt(
                new Object[] {SYSTEM_PROCESS_INFORMATION, buffer, (int) buffer.size(), new IntByReference()});
    }

    /** The address is where the list lies in memory, since its names are pointers. */
    static List<Entry> entries(ByteBuffer list, long address) {
        list.order(ByteOrder.LITTLE_ENDIAN);
        List<Entry> entries = new ArrayList<>();
        for (int offset = 0, step = -1; step != 0; offset += step) {
            entries.add(new Entry(list, address, offset));
            step = list.getInt(offset);
        }
        return entries;
    }
}

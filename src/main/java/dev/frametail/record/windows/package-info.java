/** Records a game on Windows: its frames through PresentMon, and the system from the kernel's list of processes. */
@NullMarked
package dev.frametail.record.windows;

import org.jspecify.annotations.NullMarked;

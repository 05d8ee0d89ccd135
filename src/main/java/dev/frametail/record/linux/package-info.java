/** Records a game on Linux: frames from MangoHud, and the system from {@code /proc}, as an ordinary user. */
@NullMarked
package dev.frametail.record.linux;

import org.jspecify.annotations.NullMarked;

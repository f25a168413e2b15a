/** Things that break on demand: connections, clients and a standby. */
@NullMarked
package dev.onceward.dev.faults;

import org.jspecify.annotations.NullMarked;

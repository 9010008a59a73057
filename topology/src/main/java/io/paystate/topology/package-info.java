/** Kafka Streams wiring: intake, the processor, the store, outputs and queries. */
@NullMarked
package io.paystate.topology;

import org.jspecify.annotations.NullMarked;

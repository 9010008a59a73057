/** A real Kafka broker inside this process, for {@code dev}, tests and drills. */
@NullMarked
package io.paystate.app.broker;

import org.jspecify.annotations.NullMarked;

/** What Paystate needs from a Kafka cluster: topics, permissions, and checks of both. */
@NullMarked
package io.paystate.app.cluster;

import org.jspecify.annotations.NullMarked;

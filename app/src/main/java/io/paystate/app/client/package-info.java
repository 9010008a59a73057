/** The operator's verbs. They call a running instance over HTTP, and never touch Kafka. */
@NullMarked
package io.paystate.app.client;

import org.jspecify.annotations.NullMarked;

package io.paystate.http;

import io.paystate.domain.Input;
import org.jspecify.annotations.Nullable;

/**
 * An input on its way to the guard.
 *
 * @param dryRun only ask what the guard would say
 */
record Write(Input input, String actor, @Nullable String traceparent, boolean dryRun) {}

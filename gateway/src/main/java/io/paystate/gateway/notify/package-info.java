/** Tells people of incidents through a webhook. */
@NullMarked
package io.paystate.gateway.notify;

import org.jspecify.annotations.NullMarked;

/** The worker that carries commands to payment gateways and their answers back. */
@NullMarked
package io.paystate.gateway;

import org.jspecify.annotations.NullMarked;

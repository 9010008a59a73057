/** A stand-in for Toss and Stripe that keeps its own books. No real money moves. */
@NullMarked
package io.paystate.gateway.sandbox;

import org.jspecify.annotations.NullMarked;

/** Compares a gateway's own books with Paystate's. */
@NullMarked
package io.paystate.gateway.reconcile;

import org.jspecify.annotations.NullMarked;

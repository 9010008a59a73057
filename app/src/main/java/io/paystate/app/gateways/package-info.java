/** Assembles the gateway module: the worker, the sandbox, its demo traffic and reconciliation. */
@NullMarked
package io.paystate.app.gateways;

import org.jspecify.annotations.NullMarked;

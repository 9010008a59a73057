/** Real processes on loopback, and the clients that load and watch them. */
@NullMarked
package io.paystate.harness.rig;

import org.jspecify.annotations.NullMarked;

/** Replays of the failures that Paystate exists to prevent. */
@NullMarked
package io.paystate.harness.drills;

import org.jspecify.annotations.NullMarked;

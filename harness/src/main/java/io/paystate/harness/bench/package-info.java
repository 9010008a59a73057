/** Measures of speed and size, each against its target. */
@NullMarked
package io.paystate.harness.bench;

import org.jspecify.annotations.NullMarked;

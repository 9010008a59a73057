/** The real rules, formats and scan in a seeded world with no threads and no clock. */
@NullMarked
package io.paystate.harness.simulation;

import org.jspecify.annotations.NullMarked;

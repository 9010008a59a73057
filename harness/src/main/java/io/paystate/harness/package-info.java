/** Drills, fault runs and benchmarks. Not shipped. */
@NullMarked
package io.paystate.harness;

import org.jspecify.annotations.NullMarked;

/** Judges a run by what a user can see. It uses no code of the product, so it shares no bug. */
@NullMarked
package io.paystate.harness.check;

import org.jspecify.annotations.NullMarked;

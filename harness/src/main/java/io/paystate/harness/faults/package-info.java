/** Real processes under load and faults, judged by the checker. */
@NullMarked
package io.paystate.harness.faults;

import org.jspecify.annotations.NullMarked;

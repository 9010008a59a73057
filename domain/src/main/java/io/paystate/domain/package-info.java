/** The rules: pure functions of a payment, an input and the time. Start at {@link Guard}. */
@NullMarked
package io.paystate.domain;

import org.jspecify.annotations.NullMarked;

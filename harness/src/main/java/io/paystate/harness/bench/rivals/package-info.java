/** The designs that Paystate is measured against. They share its rules and its JSON. */
@NullMarked
package io.paystate.harness.bench.rivals;

import org.jspecify.annotations.NullMarked;

/** Bytes: JSON on the wire, and a versioned binary format in the store. */
@NullMarked
package io.paystate.serdes;

import org.jspecify.annotations.NullMarked;

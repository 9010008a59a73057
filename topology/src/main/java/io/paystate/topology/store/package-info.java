/** The payment store: RocksDB behind a transaction buffer, with indexes derived from it. */
@NullMarked
package io.paystate.topology.store;

import org.jspecify.annotations.NullMarked;

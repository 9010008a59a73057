/** The HTTP API, routing between instances, access control and the console. */
@NullMarked
package io.paystate.http;

import org.jspecify.annotations.NullMarked;

/** The command line and settings. It only assembles the other modules. */
@NullMarked
package io.paystate.app;

import org.jspecify.annotations.NullMarked;

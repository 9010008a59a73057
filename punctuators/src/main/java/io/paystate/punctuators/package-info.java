/** The deadline index, markers and the wall-clock scan. */
@NullMarked
package io.paystate.punctuators;

import org.jspecify.annotations.NullMarked;

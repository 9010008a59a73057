/** Settings: where they come from, which exist, and what each must be. */
@NullMarked
package io.paystate.app.settings;

import org.jspecify.annotations.NullMarked;

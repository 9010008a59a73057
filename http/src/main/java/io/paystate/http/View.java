package io.paystate.http;

/** The ways to read one payment. */
enum View {
  STATE,
  TIMELINE,
  DETAIL
}

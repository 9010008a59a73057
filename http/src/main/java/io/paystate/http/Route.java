package io.paystate.http;

import io.javalin.http.HandlerType;
import io.paystate.serdes.BadInput;
import java.util.concurrent.CompletableFuture;

/** One line of the API: a call, who may make it, and what answers it. */
record Route(HandlerType method, String path, Access access, Handler handler) {
  /** Answers a request whose caller has been let in. It may throw {@link Problem}. */
  @FunctionalInterface
  interface Handler {
    CompletableFuture<Answer> answer(Request request) throws BadInput;
  }

  static Route get(String path, Access access, Handler handler) {
    return new Route(HandlerType.GET, path, access, handler);
  }

  static Route post(String path, Access access, Handler handler) {
    return new Route(HandlerType.POST, path, access, handler);
  }
}

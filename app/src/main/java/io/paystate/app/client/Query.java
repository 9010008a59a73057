package io.paystate.app.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A list of the API with its filters. */
record Query(String path, Map<String, String> parameters) {
  private static final int LARGEST_PAGE = 1000;

  Query(String path) {
    this(path, Map.of());
  }

  Query with(String name, @Nullable Object value) {
    if (value == null) {
      return this;
    }
    // An unset shell variable must not widen the list that an action works on.
    if (value.toString().isBlank()) {
      throw Failure.usage("The filter " + name + " is empty. Give it a value, or leave it out.");
    }
    Map<String, String> more = new TreeMap<>(parameters);
    more.put(name, value.toString());
    return new Query(path, more);
  }

  /** Reads up to {@code limit} items, oldest first. Returns whether there are more. */
  boolean read(Api api, long limit, Consumer<JsonNode> reader) {
    String cursor = null;
    long left = limit;
    do {
      JsonNode page =
          api.get(with("limit", Math.min(left, LARGEST_PAGE)).with("cursor", cursor).target());
      page.path("items").forEach(reader);
      left -= page.path("items").size();
      cursor = page.path("nextCursor").textValue();
    } while (cursor != null && left > 0);
    return cursor != null;
  }

  private String target() {
    return parameters.entrySet().stream()
        .map(parameter -> parameter.getKey() + "=" + Api.encode(parameter.getValue()))
        .collect(Collectors.joining("&", path + "?", ""));
  }
}

package io.paystate.app.settings;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Gathers settings from files, then variables, then {@code --set}. The last one given wins. */
public final class Sources {
  private static final int MAX_FILE_BYTES = 1 << 20;
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final Map<String, String> values = new TreeMap<>();

  private Sources() {}

  public static Map<String, String> read(
      List<Path> files, Map<String, String> environment, List<String> assignments) {
    Sources sources = new Sources();
    files.forEach(sources::addFile);
    new TreeMap<>(environment).forEach(sources::addVariable);
    assignments.forEach(sources::addAssignment);
    return sources.values;
  }

  private void addFile(Path file) {
    Properties properties = new EachKeyOnce(file);
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
      if (bytes.length > MAX_FILE_BYTES) {
        throw new BadSettings(file + " is over 1 MiB, too large for a settings file.");
      }
      String text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      properties.load(new StringReader(Strings.CS.removeStart(text, BYTE_ORDER_MARK)));
    } catch (NoSuchFileException e) {
      throw new BadSettings("There is no settings file " + file + ".");
    } catch (CharacterCodingException e) {
      throw new BadSettings(file + " is not UTF-8 text.");
    } catch (IOException e) {
      throw new BadSettings("Cannot read " + file + ": " + e);
    } catch (IllegalArgumentException e) {
      throw new BadSettings(file + " has a broken escape. Write a backslash as \\\\.");
    }
    for (String key : properties.stringPropertyNames()) {
      values.put(key, properties.getProperty(key).strip());
    }
  }

  private void addVariable(String variable, String value) {
    if (Environment.isSetting(variable, value)) {
      add(Environment.key(variable), value, "the environment", Environment::variable);
    }
  }

  private void addAssignment(String assignment) {
    String[] parts = assignment.split("=", 2);
    if (parts.length < 2) {
      throw new BadSettings("--set takes key=value, as in --set http.port=8080.");
    }
    add(parts[0].strip(), parts[1], "--set", UnaryOperator.identity());
  }

  private void add(String key, String value, String source, UnaryOperator<String> spelling) {
    Keys.require(key, value, source, spelling);
    values.put(key, value.strip());
  }

  /** Plain properties keep the last of two lines with one key, and hide the mistake. */
  private static final class EachKeyOnce extends Properties {
    private static final long serialVersionUID = 1L;
    private final String file;

    EachKeyOnce(Path file) {
      this.file = file.toString();
    }

    @Override
    public synchronized @Nullable Object put(Object key, Object value) {
      Keys.require(key.toString(), value.toString(), file, UnaryOperator.identity());
      Object earlier = super.put(key, value);
      if (earlier != null && !earlier.equals(value)) {
        throw new BadSettings("%s gives %s two different values.".formatted(file, key));
      }
      return earlier;
    }
  }
}

package dev.ferroblas.register;

import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;

/** Reads class files out of our jar. */
final class ClassFiles {
  private ClassFiles() {}

  /**
   * The code of a class that we plant in one of netlib's packages. The build stores it under a
   * second name, since asking for its own name may find netlib's class.
   */
  static byte[] planted(String className) throws IOException {
    return read("dev/ferroblas/register/planted/" + className + ".bin");
  }

  static byte[] read(String resource) throws IOException {
    try (InputStream in = Loaders.ours().getResourceAsStream(resource)) {
      if (in == null) {
        throw new FileNotFoundException(resource + " is missing from ferroblas's jar");
      }
      ByteArrayOutputStream code = new ByteArrayOutputStream();
      byte[] buffer = new byte[8192];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        code.write(buffer, 0, count);
      }
      return code.toByteArray();
    }
  }
}

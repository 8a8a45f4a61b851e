package dev.ferroblas.backend;

import java.util.Collections;
import java.util.Map;

/** Something that serves large calls. This base class serves none, which leaves them to Java. */
public class Backend {
  private final String name;
  private final String version;
  private final String cpuKernel;
  private final String location;

  Backend(String name, String version, String cpuKernel, String location) {
    this.name = name;
    this.version = version;
    this.cpuKernel = cpuKernel;
    this.location = location;
  }

  public final String name() {
    return name;
  }

  /** Null if unknown. */
  public final String version() {
    return version;
  }

  /** The code that it chose for this CPU; null if unknown. */
  public final String cpuKernel() {
    return cpuKernel;
  }

  /** A library's path, or in words where the code is. */
  public final String location() {
    return location;
  }

  /** Null if it has no native LAPACK, or none that gives its version. */
  public String lapackVersion() {
    return null;
  }

  /** Whatever else there is to tell, by name: a GPU backend's libraries, devices and policy. */
  public Map<String, String> facts() {
    return Collections.emptyMap();
  }

  /** False if calls must go one at a time. */
  public boolean threadSafe() {
    return true;
  }

  /** Whether our own native library is loaded and may serve small calls. */
  public boolean isNative() {
    return false;
  }

  /** The address of a binding for the routine, or 0. */
  long bind(String routine, int lapackSince) {
    return 0;
  }
}

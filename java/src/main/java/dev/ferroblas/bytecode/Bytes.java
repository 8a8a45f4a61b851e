package dev.ferroblas.bytecode;

import java.io.ByteArrayOutputStream;

/** Writes a part of a class file, whose numbers are big-endian. */
class Bytes extends ByteArrayOutputStream {
  Bytes(int capacity) {
    super(capacity);
  }

  Bytes() {}

  final Bytes u1(int... values) {
    for (int value : values) {
      write(value);
    }
    return this;
  }

  final Bytes u2(int... values) {
    for (int value : values) {
      write(value >> 8);
      write(value);
    }
    return this;
  }

  final Bytes u4(int value) {
    return u2(value >> 16, value);
  }

  final Bytes range(byte[] bytes, int start, int end) {
    write(bytes, start, end - start);
    return this;
  }

  final Bytes add(Bytes more) {
    return range(more.buf, 0, more.count);
  }

  final Bytes attribute(int name, Bytes contents) {
    return u2(name).u4(contents.count).add(contents);
  }
}

package dev.ferroblas.bytecode;

import java.nio.charset.StandardCharsets;

/**
 * Finds the parts of a class file where they lie, as chapter 4 of the JVM's specification lays them
 * out. It decodes only what it is asked for.
 */
final class ClassBytes {
  static final int CONSTANT_COUNT_AT = 8;

  /** Within a method, its count of attributes follows the flags, the name and the descriptor. */
  static final int ATTRIBUTES_IN_METHOD = 6;

  /** An attribute begins with its name and its length. */
  static final int ATTRIBUTE_HEAD = 6;

  /** By tag, the size of each kind of constant; of a text, without its characters. */
  private static final byte[] CONSTANT_SIZES = {
    0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3
  };

  final byte[] bytes;

  /** Where the constants end, and the class's flags begin. */
  final int flagsAt;

  /** Where each method begins, and then where the class's count of attributes is. */
  final int[] methods;

  private final int[] constants;

  /** Throws a runtime exception if the file is malformed, or of a format that we do not know. */
  ClassBytes(byte[] bytes) {
    this.bytes = bytes;
    constants = new int[u2(CONSTANT_COUNT_AT)];
    int at = CONSTANT_COUNT_AT + 2;
    for (int index = 1; index < constants.length; index++) {
      int tag = bytes[at];
      constants[index] = at + 1;
      at += CONSTANT_SIZES[tag] + (tag == ConstantPool.TEXT ? u2(at + 1) : 0);
      // A long or a double takes two indices.
      index += CONSTANT_SIZES[tag] / 9;
    }
    flagsAt = at;
    int interfacesAt = flagsAt + 6;
    int[] fields = members(interfacesAt + 2 + 2 * u2(interfacesAt));
    methods = members(fields[fields.length - 1]);
  }

  int u1(int at) {
    return bytes[at] & 0xff;
  }

  int u2(int at) {
    return (bytes[at] & 0xff) << 8 | bytes[at + 1] & 0xff;
  }

  int u4(int at) {
    return u2(at) << 16 | u2(at + 2);
  }

  int constantCount() {
    return constants.length;
  }

  /** Where the contents of the constant lie whose index is at that place. */
  int follow(int at) {
    return constants[u2(at)];
  }

  /** The text whose index is at that place, with a character for each byte. */
  String text(int at) {
    int text = follow(at);
    return new String(bytes, text + 2, u2(text), StandardCharsets.ISO_8859_1);
  }

  /** The name of the class whose index is at that place. */
  String className(int at) {
    return text(follow(at));
  }

  /** Where that attribute is, in the list whose count is at that place; or -1. */
  int attribute(int countAt, String name) {
    int at = countAt + 2;
    for (int left = u2(countAt); left > 0; left--, at = attributeEnd(at)) {
      if (text(at).equals(name)) {
        return at;
      }
    }
    return -1;
  }

  int attributeEnd(int at) {
    return at + ATTRIBUTE_HEAD + u4(at + 2);
  }

  private int[] members(int countAt) {
    int[] starts = new int[u2(countAt) + 1];
    starts[0] = countAt + 2;
    for (int member = 1; member < starts.length; member++) {
      int attributesAt = starts[member - 1] + ATTRIBUTES_IN_METHOD;
      int at = attributesAt + 2;
      for (int left = u2(attributesAt); left > 0; left--) {
        at = attributeEnd(at);
      }
      starts[member] = at;
    }
    return starts;
  }
}

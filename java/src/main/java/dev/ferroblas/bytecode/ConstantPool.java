package dev.ferroblas.bytecode;

import java.nio.charset.StandardCharsets;

/** Constants to follow those that a class has already. Each method returns the new one's index. */
final class ConstantPool extends Bytes {
  static final int TEXT = 1;
  static final int FIELD = 9;
  static final int METHOD = 10;
  static final int INTERFACE_METHOD = 11;

  private static final int CLASS = 7;
  private static final int STRING = 8;
  private static final int NAME_AND_TYPE = 12;
  private static final int METHOD_HANDLE = 15;
  private static final int INVOKE_DYNAMIC = 18;

  private int next;

  ConstantPool(int firstIndex) {
    next = firstIndex;
  }

  /** What a class file states as its count of constants. */
  int count() {
    return next;
  }

  /** Takes a character for each byte, as {@link ClassBytes#text} gives. */
  int text(String text) {
    u1(TEXT).u2(text.length()).range(text.getBytes(StandardCharsets.ISO_8859_1), 0, text.length());
    return next++;
  }

  int type(String internalName) {
    return entry(CLASS, text(internalName));
  }

  int string(String value) {
    return entry(STRING, text(value));
  }

  int member(int tag, int owner, int name, int descriptor) {
    return entry(tag, owner, entry(NAME_AND_TYPE, name, descriptor));
  }

  int handle(int kind, int member) {
    u1(METHOD_HANDLE, kind).u2(member);
    return next++;
  }

  int dynamicCall(int bootstrap, int name, int descriptor) {
    return member(INVOKE_DYNAMIC, bootstrap, name, descriptor);
  }

  private int entry(int tag, int... indices) {
    u1(tag).u2(indices);
    return next++;
  }
}

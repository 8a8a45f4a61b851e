package dev.ferroblas.f2j;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.function.UnaryOperator;

/** Copies a class file (JVM specification, chapter 4) with two edits that leave its code alone. */
final class ClassPatcher {
  private static final int UTF8 = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;

  /** The size of a constant after its tag, by tag; zero where that is not fixed or not defined. */
  private static final int[] CONSTANT_SIZE = {
    0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

  private final DataInputStream in;
  private final DataOutputStream out;

  private ClassPatcher(byte[] original, ByteArrayOutputStream patched) {
    in = new DataInputStream(new ByteArrayInputStream(original));
    out = new DataOutputStream(patched);
  }

  /**
   * @param rename maps each name in the constant pool, and so redirects calls to another class
   * @param synchronize whether the public static methods take the class's lock
   */
  static byte[] patch(byte[] original, UnaryOperator<String> rename, boolean synchronize)
      throws IOException {
    ByteArrayOutputStream patched = new ByteArrayOutputStream(original.length + 256);
    ClassPatcher patcher = new ClassPatcher(original, patched);
    patcher.copy(8); // magic number, version
    patcher.copyConstants(rename);
    if (synchronize) {
      patcher.copy(6); // flags, class, superclass
      patcher.copy(2 * patcher.copyShort()); // interfaces
      patcher.copyMembers(0); // fields
      patcher.copyMembers(Modifier.SYNCHRONIZED); // methods
    }
    patcher.copy(patcher.in.available());
    return patched.toByteArray();
  }

  private void copyConstants(UnaryOperator<String> rename) throws IOException {
    int count = copyShort();
    for (int index = 1; index < count; index++) {
      int tag = in.readUnsignedByte();
      out.writeByte(tag);
      if (tag == UTF8) {
        out.writeUTF(rename.apply(in.readUTF()));
      } else if (tag < CONSTANT_SIZE.length && CONSTANT_SIZE[tag] > 0) {
        copy(CONSTANT_SIZE[tag]);
      } else {
        throw new IOException("unknown kind of constant in a class file: " + tag);
      }
      if (tag == LONG || tag == DOUBLE) {
        index++;
      }
    }
  }

  private void copyMembers(int extraFlags) throws IOException {
    for (int members = copyShort(); members > 0; members--) {
      int flags = in.readUnsignedShort();
      out.writeShort(
          Modifier.isPublic(flags) && Modifier.isStatic(flags) ? flags | extraFlags : flags);
      copy(4); // name, descriptor
      for (int attributes = copyShort(); attributes > 0; attributes--) {
        copy(2); // name
        int length = in.readInt();
        out.writeInt(length);
        copy(length);
      }
    }
  }

  private int copyShort() throws IOException {
    int value = in.readUnsignedShort();
    out.writeShort(value);
    return value;
  }

  private void copy(int length) throws IOException {
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    out.write(bytes);
  }
}

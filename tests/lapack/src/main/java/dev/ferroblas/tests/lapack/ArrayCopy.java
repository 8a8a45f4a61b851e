package dev.ferroblas.tests.lapack;

import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Argument.Intent;
import dev.ferroblas.tests.spec.Argument.Type;
import dev.ferroblas.tests.spec.Formula;
import dev.ferroblas.tests.spec.Routine;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A Fortran array's copy on the Java heap for one call, with guard elements on either side. */
final class ArrayCopy {
  private static final int GUARD_ELEMENTS = 3;

  /** A word that is a huge integer and NaN in either precision, so that reading it shows too. */
  private static final int GUARD_WORD = 0x7ffa5a5a;

  final Object array;
  final int offset;

  private final Argument argument;
  private final ByteBuffer memory;

  /** The guards and the copied elements before the call. */
  private final ByteBuffer before;

  ArrayCopy(Routine routine, Argument argument, Formula.Values call, long address) {
    this.argument = argument;
    int extent = Math.toIntExact(routine.region(argument, call).extent());
    // The programs pass most of a megabyte of workspace at any order, and copying that would take
    // most of their time. Only its leading results are copied.
    boolean workspace = argument.intent == Intent.WORK;
    int copied = workspace ? Math.min(extent, Math.max(1, (int) argument.keeps.of(call))) : extent;
    offset = workspace || argument.type == Type.BOOL ? 0 : GUARD_ELEMENTS;

    int size = Fortran.sizeOf(argument.type);
    memory = Fortran.memory(address, copied * size);
    byte[] guard = guard(offset * size);
    before = allocate(memory.capacity() + 2 * guard.length).put(guard).put(memory).put(guard);
    before.rewind();
    array = toArray(extent + 2 * offset, copied + 2 * offset);
  }

  /** Writes back only what changed, since the programs pass overlapping arrays. */
  void copyBack() {
    ByteBuffer after = toBytes();
    if (after.equals(before)) {
      return;
    }
    int start = offset * Fortran.sizeOf(argument.type);
    for (int i = 0; i < after.capacity(); i += Integer.BYTES) {
      int word = after.getInt(i);
      if (word != before.getInt(i)) {
        if (i < start || i >= start + memory.capacity()) {
          throw new AssertionError("an element outside " + argument + " has changed");
        }
        memory.putInt(i - start, word);
      }
    }
  }

  private Object toArray(int length, int count) {
    switch (argument.type) {
      case DOUBLE:
        double[] doubles = new double[length];
        before.asDoubleBuffer().get(doubles, 0, count);
        return doubles;
      case FLOAT:
        float[] floats = new float[length];
        before.asFloatBuffer().get(floats, 0, count);
        return floats;
      case INT:
        int[] integers = new int[length];
        before.asIntBuffer().get(integers, 0, count);
        return integers;
      default:
        boolean[] logicals = new boolean[length];
        for (int i = 0; i < count; i++) {
          logicals[i] = before.getInt(i * Integer.BYTES) != 0;
        }
        return logicals;
    }
  }

  private ByteBuffer toBytes() {
    ByteBuffer bytes = allocate(before.capacity());
    int count = bytes.capacity() / Fortran.sizeOf(argument.type);
    switch (argument.type) {
      case DOUBLE:
        bytes.asDoubleBuffer().put((double[]) array, 0, count);
        break;
      case FLOAT:
        bytes.asFloatBuffer().put((float[]) array, 0, count);
        break;
      case INT:
        bytes.asIntBuffer().put((int[]) array, 0, count);
        break;
      default:
        for (int i = 0; i < count; i++) {
          bytes.putInt(i * Integer.BYTES, ((boolean[]) array)[i] ? 1 : 0);
        }
    }
    return bytes;
  }

  private static byte[] guard(int bytes) {
    ByteBuffer guard = allocate(bytes);
    while (guard.hasRemaining()) {
      guard.putInt(GUARD_WORD);
    }
    return guard.array();
  }

  private static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder());
  }
}

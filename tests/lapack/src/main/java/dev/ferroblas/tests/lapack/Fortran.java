package dev.ferroblas.tests.lapack;

import dev.ferroblas.tests.spec.Argument.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The memory and functions of the Fortran program around this JVM; {@code jvm.c} binds them. */
final class Fortran {
  private Fortran() {}

  static ByteBuffer memory(long address, int bytes) {
    return view(address, bytes).order(ByteOrder.nativeOrder());
  }

  /** The bytes of one element. A logical is stored as an integer. */
  static int sizeOf(Type type) {
    return type == Type.STRING ? 1 : type == Type.DOUBLE ? Double.BYTES : Integer.BYTES;
  }

  /** A scalar in the form that the spec's formulas take: a flag is its letter in upper case. */
  static double read(Type type, long address) {
    ByteBuffer scalar = memory(address, sizeOf(type));
    switch (type) {
      case DOUBLE:
        return scalar.getDouble();
      case FLOAT:
        return scalar.getFloat();
      case STRING:
        return Character.toUpperCase((char) scalar.get());
      default:
        return scalar.getInt();
    }
  }

  static void write(Type type, long address, double value) {
    ByteBuffer scalar = memory(address, sizeOf(type));
    switch (type) {
      case DOUBLE:
        scalar.putDouble(value);
        break;
      case FLOAT:
        scalar.putFloat((float) value);
        break;
      case STRING:
        scalar.put((byte) value);
        break;
      default:
        scalar.putInt((int) value);
    }
  }

  /** Calls a logical function of two or three reals. */
  static native boolean select(long function, double a, double b, double c);

  static native boolean select(long function, float a, float b, float c);

  private static native ByteBuffer view(long address, int bytes);
}

package dev.ferroblas.f2j;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * Writes the class through which F2J's LAPACK and ARPACK call one of our routines:
 *
 * <pre>
 * try {
 *   return Blas.ddot(arguments);
 * } catch (IllegalArgumentException | IndexOutOfBoundsException | NullPointerException refused) {
 *   return Ddot.ddot(arguments);
 * }
 * </pre>
 *
 * <p>Our checks want whole operands, while F2J needs only the elements that it happens to touch. A
 * refused call has changed nothing, so F2J's own routine has the last word on it.
 */
final class Forwarder {
  static final String PACKAGE = "dev/ferroblas/f2j/isolated/forwarded/";
  static final String F2J = "org/netlib/";

  private static final String[] REFUSALS = {
    "java/lang/IllegalArgumentException",
    "java/lang/IndexOutOfBoundsException",
    "java/lang/NullPointerException"
  };

  /** Java 5: the last class file version whose exception handlers need no stack map. */
  private static final int VERSION = 49;

  private static final int TAG_UTF8 = 1;
  private static final int TAG_CLASS = 7;
  private static final int TAG_METHOD = 10;
  private static final int TAG_NAME_AND_TYPE = 12;

  private static final int ILOAD = 0x15;
  private static final int POP = 0x57;
  private static final int IRETURN = 0xac;
  private static final int INVOKESTATIC = 0xb8;

  private final ByteArrayOutputStream constantBytes = new ByteArrayOutputStream();
  private final DataOutputStream constants = new DataOutputStream(constantBytes);
  private int constantCount;
  private final Method routine;
  private final String original;

  private Forwarder(Method routine) {
    this.routine = routine;
    original = routine.getDeclaringClass().getName().replace('.', '/');
  }

  /** The class file of the forwarder for a class of F2J's BLAS or LAPACK. */
  static byte[] of(Class<?> original) {
    for (Method method : original.getDeclaredMethods()) {
      if (method.getName().equalsIgnoreCase(original.getSimpleName())) {
        try {
          return new Forwarder(method).classFile();
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    throw new IllegalStateException("ferroblas: unknown version of " + original.getName());
  }

  private byte[] classFile() throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(body);
    int self = type(PACKAGE + original.substring(F2J.length()));
    int name = text(routine.getName());
    int descriptor =
        text(
            MethodType.methodType(routine.getReturnType(), routine.getParameterTypes())
                .toMethodDescriptorString());
    byte[] code = codeAttribute(constant(TAG_NAME_AND_TYPE, name, descriptor));
    shorts(out, Modifier.PUBLIC | Modifier.FINAL, self, type("java/lang/Object"));
    shorts(out, 0, 0, 1); // no interface, no field, one method
    shorts(out, Modifier.PUBLIC | Modifier.STATIC, name, descriptor, 1, text("Code"));
    out.writeInt(code.length);
    out.write(code);
    shorts(out, 0); // no attribute

    ByteArrayOutputStream file = new ByteArrayOutputStream();
    shorts(new DataOutputStream(file), 0xcafe, 0xbabe, 0, VERSION, constantCount + 1);
    constantBytes.writeTo(file);
    body.writeTo(file);
    return file.toByteArray();
  }

  private byte[] codeAttribute(int nameAndType) throws IOException {
    ByteArrayOutputStream code = new ByteArrayOutputStream();
    String family = original.startsWith(F2J + "blas") ? "Blas" : "Lapack";
    int slots = callAndReturn(code, "dev/ferroblas/routines/" + family, nameAndType);
    int handler = code.size();
    code.write(POP);
    callAndReturn(code, original, nameAndType);

    ByteArrayOutputStream attribute = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(attribute);
    shorts(out, slots, slots); // stack, locals
    out.writeInt(code.size());
    code.writeTo(out);
    shorts(out, REFUSALS.length);
    for (String refusal : REFUSALS) {
      shorts(out, 0, handler, handler, type(refusal));
    }
    shorts(out, 0); // no attribute
    return attribute.toByteArray();
  }

  /** Passes every argument on, and returns how many slots they fill. */
  private int callAndReturn(ByteArrayOutputStream code, String owner, int nameAndType)
      throws IOException {
    int slot = 0;
    for (Class<?> parameter : routine.getParameterTypes()) {
      code.write(ILOAD + opcodeOffset(parameter));
      code.write(slot);
      slot += parameter == double.class ? 2 : 1;
    }
    code.write(INVOKESTATIC);
    shorts(new DataOutputStream(code), constant(TAG_METHOD, type(owner), nameAndType));
    code.write(IRETURN + opcodeOffset(routine.getReturnType()));
    return slot;
  }

  /** Typed instructions come in the order int, long, float, double, reference, void. */
  private static int opcodeOffset(Class<?> type) {
    if (!type.isPrimitive()) {
      return 4;
    }
    return type == void.class ? 5 : type == double.class ? 3 : type == float.class ? 2 : 0;
  }

  private int text(String value) throws IOException {
    constants.writeByte(TAG_UTF8);
    constants.writeUTF(value);
    return ++constantCount;
  }

  private int type(String internalName) throws IOException {
    return constant(TAG_CLASS, text(internalName));
  }

  private int constant(int tag, int... references) throws IOException {
    constants.writeByte(tag);
    shorts(constants, references);
    return ++constantCount;
  }

  private static void shorts(DataOutputStream out, int... values) throws IOException {
    for (int value : values) {
      out.writeShort(value);
    }
  }
}

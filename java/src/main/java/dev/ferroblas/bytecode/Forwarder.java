package dev.ferroblas.bytecode;

import dev.ferroblas.bytecode.asm.ClassWriter;
import dev.ferroblas.bytecode.asm.Label;
import dev.ferroblas.bytecode.asm.MethodVisitor;
import dev.ferroblas.bytecode.asm.Opcodes;
import dev.ferroblas.bytecode.asm.Type;
import java.lang.reflect.Method;

/**
 * Writes a class with one static method, which stands in for another:
 *
 * <pre>
 * try {
 *   return Preferred.method(arguments);
 * } catch (IllegalArgumentException | IndexOutOfBoundsException | NullPointerException refused) {
 *   return Original.method(arguments);
 * }
 * </pre>
 */
public final class Forwarder {
  private static final String[] REFUSALS = {
    "java/lang/IllegalArgumentException",
    "java/lang/IndexOutOfBoundsException",
    "java/lang/NullPointerException"
  };

  private Forwarder() {}

  public static byte[] classFile(String name, Method original, String preferred) {
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    // The last version whose exception handlers need no stack map.
    type.visit(
        Opcodes.V1_5, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, name, null, "java/lang/Object", null);
    MethodVisitor method =
        type.visitMethod(
            Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC,
            original.getName(),
            Type.getMethodDescriptor(original),
            null,
            null);
    Label start = new Label();
    Label handler = new Label();
    for (String refusal : REFUSALS) {
      method.visitTryCatchBlock(start, handler, handler, refusal);
    }
    method.visitLabel(start);
    callAndReturn(method, preferred, original);
    method.visitLabel(handler);
    method.visitInsn(Opcodes.POP);
    callAndReturn(method, Type.getInternalName(original.getDeclaringClass()), original);
    method.visitMaxs(0, 0);
    return type.toByteArray();
  }

  private static void callAndReturn(MethodVisitor method, String owner, Method like) {
    int slot = 0;
    for (Type parameter : Type.getArgumentTypes(like)) {
      method.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), slot);
      slot += parameter.getSize();
    }
    method.visitMethodInsn(
        Opcodes.INVOKESTATIC, owner, like.getName(), Type.getMethodDescriptor(like), false);
    method.visitInsn(Type.getReturnType(like).getOpcode(Opcodes.IRETURN));
  }
}

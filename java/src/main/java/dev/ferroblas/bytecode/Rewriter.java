package dev.ferroblas.bytecode;

import dev.ferroblas.bytecode.asm.ClassReader;
import dev.ferroblas.bytecode.asm.ClassVisitor;
import dev.ferroblas.bytecode.asm.ClassWriter;
import dev.ferroblas.bytecode.asm.MethodVisitor;
import dev.ferroblas.bytecode.asm.Opcodes;
import java.util.Map;

/** Two edits of a class that leave its instructions in place. */
public final class Rewriter {
  private static final int PUBLIC_STATIC = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;

  private Rewriter() {}

  /**
   * @param redirects for each class, another whose methods of the same names are to be called
   * @param synchronize whether the public static methods take the class's lock
   */
  public static byte[] rewrite(
      byte[] classFile, Map<String, String> redirects, boolean synchronize) {
    ClassReader reader = new ClassReader(classFile);
    ClassWriter writer = new ClassWriter(reader, 0);
    String self = reader.getClassName();
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String method, String descriptor, String signature, String[] exceptions) {
            boolean locks = synchronize && (access & PUBLIC_STATIC) == PUBLIC_STATIC;
            int flags = locks ? access | Opcodes.ACC_SYNCHRONIZED : access;
            return new MethodVisitor(
                api, super.visitMethod(flags, method, descriptor, signature, exceptions)) {
              @Override
              public void visitMethodInsn(
                  int opcode, String owner, String name, String type, boolean isInterface) {
                String target = owner.equals(self) ? self : redirects.getOrDefault(owner, owner);
                super.visitMethodInsn(opcode, target, name, type, isInterface);
              }
            };
          }
        },
        0);
    return writer.toByteArray();
  }
}

package dev.ferroblas.bytecode;

import dev.ferroblas.bytecode.asm.ClassWriter;
import dev.ferroblas.bytecode.asm.Handle;
import dev.ferroblas.bytecode.asm.MethodVisitor;
import dev.ferroblas.bytecode.asm.Opcodes;

/**
 * The class through which edited classes reach their hooks. It is defined in their loader, which
 * may not see ours, and passes each request on to the handle in its field.
 */
public final class HookLink {
  public static final String NAME = "dev.ferroblas.bytecode.DefinedLink";

  /** Takes the call site's type, the hook's name and the original code, and returns a call site. */
  public static final String FIELD = "linker";

  private static final String PATH = NAME.replace('.', '/');
  private static final String HANDLE = "Ljava/lang/invoke/MethodHandle;";
  private static final String REQUEST =
      "Ljava/lang/invoke/MethodType;Ljava/lang/String;" + HANDLE + ")Ljava/lang/invoke/CallSite;";

  static final Handle BOOTSTRAP =
      new Handle(
          Opcodes.H_INVOKESTATIC,
          PATH,
          "link",
          "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;" + REQUEST,
          false);

  private HookLink() {}

  public static byte[] classFile() {
    int shared = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.visit(
        Opcodes.V1_8, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, PATH, null, "java/lang/Object", null);
    type.visitField(shared | Opcodes.ACC_VOLATILE, FIELD, HANDLE, null, null);
    MethodVisitor link =
        type.visitMethod(shared, BOOTSTRAP.getName(), BOOTSTRAP.getDesc(), null, null);
    link.visitFieldInsn(Opcodes.GETSTATIC, PATH, FIELD, HANDLE);
    for (int argument = 2; argument < 5; argument++) {
      link.visitVarInsn(Opcodes.ALOAD, argument);
    }
    link.visitMethodInsn(
        Opcodes.INVOKEVIRTUAL,
        "java/lang/invoke/MethodHandle",
        "invokeExact",
        "(" + REQUEST,
        false);
    link.visitInsn(Opcodes.ARETURN);
    link.visitMaxs(0, 0);
    return type.toByteArray();
  }
}

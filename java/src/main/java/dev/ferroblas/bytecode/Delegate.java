package dev.ferroblas.bytecode;

import dev.ferroblas.bytecode.asm.ClassWriter;
import dev.ferroblas.bytecode.asm.MethodVisitor;
import dev.ferroblas.bytecode.asm.Opcodes;
import dev.ferroblas.bytecode.asm.Type;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * Makes a subclass that passes each call on to an interface's method of the same signature. A
 * {@code Proxy} would box the arguments, which takes longer than a short BLAS call.
 */
public final class Delegate extends ClassLoader {
  private static final String NAME = "dev/ferroblas/bytecode/Delegating";
  private static final String TARGET = "target";

  private Delegate(ClassLoader parent) {
    super(parent);
  }

  /**
   * Overrides the public methods that {@code base} declares, but for the final ones.
   *
   * @param base a class whose constructor takes a {@code Class}, and will be given null
   */
  public static <T> T of(Class<T> base, Class<?> api, Object target) {
    byte[] code = classFile(base, api);
    Class<?> type = new Delegate(base.getClassLoader()).defineClass(null, code, 0, code.length);
    try {
      return base.cast(type.getConstructor(api).newInstance(target));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot delegate to " + api.getName(), e);
    }
  }

  private static byte[] classFile(Class<?> base, Class<?> api) {
    String parent = Type.getInternalName(base);
    String field = Type.getDescriptor(api);
    ClassWriter file = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    file.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, NAME, null, parent, null);
    file.visitField(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, TARGET, field, null, null);

    MethodVisitor create =
        file.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "(" + field + ")V", null, null);
    create.visitVarInsn(Opcodes.ALOAD, 0);
    create.visitInsn(Opcodes.ACONST_NULL);
    create.visitMethodInsn(Opcodes.INVOKESPECIAL, parent, "<init>", "(Ljava/lang/Class;)V", false);
    create.visitVarInsn(Opcodes.ALOAD, 0);
    create.visitVarInsn(Opcodes.ALOAD, 1);
    create.visitFieldInsn(Opcodes.PUTFIELD, NAME, TARGET, field);
    create.visitInsn(Opcodes.RETURN);
    create.visitMaxs(0, 0);

    for (Method method : base.getDeclaredMethods()) {
      if (method.getModifiers() == Modifier.PUBLIC) {
        passOn(method, api, file);
      }
    }
    return file.toByteArray();
  }

  private static void passOn(Method method, Class<?> api, ClassWriter file) {
    String signature = Type.getMethodDescriptor(method);
    MethodVisitor code =
        file.visitMethod(Opcodes.ACC_PUBLIC, method.getName(), signature, null, null);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitFieldInsn(Opcodes.GETFIELD, NAME, TARGET, Type.getDescriptor(api));
    int slot = 1;
    for (Type argument : Type.getArgumentTypes(signature)) {
      code.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), slot);
      slot += argument.getSize();
    }
    code.visitMethodInsn(
        Opcodes.INVOKEINTERFACE, Type.getInternalName(api), method.getName(), signature, true);
    code.visitInsn(Type.getReturnType(signature).getOpcode(Opcodes.IRETURN));
    code.visitMaxs(0, 0);
  }
}

package dev.ferroblas.bytecode;

import dev.ferroblas.bytecode.asm.ClassVisitor;
import dev.ferroblas.bytecode.asm.ClassWriter;
import dev.ferroblas.bytecode.asm.Handle;
import dev.ferroblas.bytecode.asm.Label;
import dev.ferroblas.bytecode.asm.MethodVisitor;
import dev.ferroblas.bytecode.asm.Opcodes;
import java.util.Arrays;
import java.util.List;

/**
 * How edited classes reach their hooks. Two classes are defined in their loader, which may not see
 * ours: a holder, whose field has the linker, and then a gate, an empty subclass through which each
 * edited class's bootstrap method reads that field.
 *
 * <p>A class data sharing archive can carry an edited class into a JVM where ferroblas is off,
 * absent or of another version. There the gate is missing, as it is named after the version and the
 * hooks, and the class runs its original code. The JVM remembers a failed resolution, so a class
 * never runs some of its hooks without the others.
 */
public final class HookLink {
  public static final String HOLDER = "dev.ferroblas.bytecode.DefinedLink";

  /** Takes the call site's type, the hook's name and the original code, and returns a call site. */
  public static final String FIELD = "linker";

  private static final String HANDLE = "java/lang/invoke/MethodHandle";
  private static final String TYPE = "java/lang/invoke/MethodType";
  private static final String CONSTANT_SITE = "java/lang/invoke/ConstantCallSite";
  private static final String NO_GATE = "java/lang/NoClassDefFoundError";
  private static final String REQUEST =
      "L" + TYPE + ";Ljava/lang/String;L" + HANDLE + ";)Ljava/lang/invoke/CallSite;";

  /**
   * The bootstrap method's arguments, after the lookup and the name that every such method gets.
   */
  private static final int SITE_TYPE = 2;

  private static final int HOOK_NAME = 3;
  private static final int ORIGINAL = 4;

  public final String gate;

  /** Takes the version of ferroblas and all its hooks. */
  public HookLink(String version, List<Hook> hooks) {
    gate = HOLDER + "$" + hash(version, hooks);
  }

  public static byte[] holderFile() {
    ClassWriter type = newClass(HOLDER, Object.class.getName());
    int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_VOLATILE;
    type.visitField(access, FIELD, "L" + HANDLE + ";", null, null);
    return type.toByteArray();
  }

  public byte[] gateFile() {
    return newClass(gate, HOLDER).toByteArray();
  }

  /** Whether a loaded class has just these hooks, and reaches them through this gate. */
  public boolean serves(Class<?> type, List<Hook> hooks) {
    String bootstrap = bootstrapName(hooks);
    return Arrays.stream(type.getDeclaredMethods())
        .anyMatch(method -> method.getName().equals(bootstrap));
  }

  /** The bootstrap method of the class {@code owner}, which has these hooks. */
  Handle bootstrap(String owner, List<Hook> hooks) {
    String type = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;" + REQUEST;
    return new Handle(Opcodes.H_INVOKESTATIC, owner, bootstrapName(hooks), type, false);
  }

  /**
   * Adds that method:
   *
   * <pre>
   * MethodHandle linker;
   * try {
   *   linker = Gate.linker;
   * } catch (NoClassDefFoundError noGate) {
   *   return new ConstantCallSite(original.asType(siteType));
   * }
   * return (CallSite) linker.invokeExact(siteType, hookName, original);
   * </pre>
   */
  void addBootstrap(ClassVisitor type, Handle bootstrap) {
    int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
    MethodVisitor code =
        type.visitMethod(access, bootstrap.getName(), bootstrap.getDesc(), null, null);
    Label start = new Label();
    Label end = new Label();
    Label noGate = new Label();
    code.visitTryCatchBlock(start, end, noGate, NO_GATE);
    code.visitLabel(start);
    code.visitFieldInsn(Opcodes.GETSTATIC, internal(gate), FIELD, "L" + HANDLE + ";");
    code.visitLabel(end);
    code.visitVarInsn(Opcodes.ALOAD, SITE_TYPE);
    code.visitVarInsn(Opcodes.ALOAD, HOOK_NAME);
    code.visitVarInsn(Opcodes.ALOAD, ORIGINAL);
    code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, HANDLE, "invokeExact", "(" + REQUEST, false);
    code.visitInsn(Opcodes.ARETURN);

    code.visitLabel(noGate);
    code.visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {NO_GATE});
    code.visitInsn(Opcodes.POP);
    code.visitTypeInsn(Opcodes.NEW, CONSTANT_SITE);
    code.visitInsn(Opcodes.DUP);
    code.visitVarInsn(Opcodes.ALOAD, ORIGINAL);
    code.visitVarInsn(Opcodes.ALOAD, SITE_TYPE);
    code.visitMethodInsn(
        Opcodes.INVOKEVIRTUAL, HANDLE, "asType", "(L" + TYPE + ";)L" + HANDLE + ";", false);
    code.visitMethodInsn(
        Opcodes.INVOKESPECIAL, CONSTANT_SITE, "<init>", "(L" + HANDLE + ";)V", false);
    code.visitInsn(Opcodes.ARETURN);
    code.visitMaxs(4, ORIGINAL + 1);
    code.visitEnd();
  }

  private String bootstrapName(List<Hook> hooks) {
    return "ferroblas$link$" + hash(gate, hooks);
  }

  private static String hash(String prefix, List<Hook> hooks) {
    return Integer.toHexString((prefix + hooks).hashCode());
  }

  private static ClassWriter newClass(String name, String parent) {
    ClassWriter type = new ClassWriter(0);
    type.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC, internal(name), null, internal(parent), null);
    return type;
  }

  private static String internal(String className) {
    return className.replace('.', '/');
  }
}

package dev.ferroblas.bytecode;

import dev.ferroblas.bytecode.asm.Opcodes;
import java.lang.reflect.Method;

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

  /**
   * Takes the call site's type, the hooks' names and the original code, and returns a call site.
   */
  public static final String FIELD = "linker";

  /** Between the names of hooks that share a place. */
  public static final String SEPARATOR = ",";

  private static final String HANDLE = "java/lang/invoke/MethodHandle";
  private static final String TYPE = "java/lang/invoke/MethodType";
  private static final String REQUEST =
      "L" + TYPE + ";Ljava/lang/String;L" + HANDLE + ";)Ljava/lang/invoke/CallSite;";

  static final String BOOTSTRAP_TYPE =
      "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;" + REQUEST;

  /**
   * The bootstrap method's arguments, after the lookup and the name that every such method gets.
   */
  private static final int SITE_TYPE = 2;

  private static final int HOOK_NAMES = 3;
  private static final int ORIGINAL = 4;

  /** In a stack map: a frame with one value on the stack, at offset 0; and a value of a class. */
  private static final int FRAME_WITH_ONE_VALUE = 64;

  private static final int OBJECT_VALUE = 7;

  public final String gate;
  final String bootstrapName;

  /** Takes a text that changes with the version of ferroblas and with any of its hooks. */
  public HookLink(String identity) {
    String hash = Integer.toHexString(identity.hashCode());
    gate = HOLDER + "$" + hash;
    bootstrapName = "ferroblas$link$" + hash;
  }

  public static byte[] holderFile() {
    ConstantPool constants = new ConstantPool(1);
    int flags = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_VOLATILE;
    Bytes fields = new Bytes().u2(1, flags, constants.text(FIELD), fieldType(constants), 0);
    return classFile(HOLDER, Object.class.getName(), constants, fields);
  }

  public byte[] gateFile() {
    return classFile(gate, HOLDER, new ConstantPool(1), new Bytes().u2(0));
  }

  /** Whether a loaded class has our hooks, and reaches them through this gate. */
  public boolean serves(Class<?> type) {
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals(bootstrapName)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The contents of the bootstrap method's {@code Code} attribute:
   *
   * <pre>
   * MethodHandle linker;
   * try {
   *   linker = Gate.linker;
   * } catch (NoClassDefFoundError noGate) {
   *   return new ConstantCallSite(original.asType(siteType));
   * }
   * return (CallSite) linker.invokeExact(siteType, hookNames, original);
   * </pre>
   */
  Bytes bootstrapCode(ConstantPool pool) {
    int gateType = pool.type(gate.replace('.', '/'));
    int handle = pool.type(HANDLE);
    int constantSite = pool.type("java/lang/invoke/ConstantCallSite");
    int noGate = pool.type("java/lang/NoClassDefFoundError");
    Bytes code = new Bytes().u1(Opcodes.GETSTATIC);
    code.u2(pool.member(ConstantPool.FIELD, gateType, pool.text(FIELD), fieldType(pool)));
    int tried = code.size();
    code.u1(Opcodes.ALOAD, SITE_TYPE, Opcodes.ALOAD, HOOK_NAMES, Opcodes.ALOAD, ORIGINAL);
    code.u1(Opcodes.INVOKEVIRTUAL).u2(method(pool, handle, "invokeExact", "(" + REQUEST));
    code.u1(Opcodes.ARETURN);

    int handler = code.size();
    code.u1(Opcodes.POP, Opcodes.NEW).u2(constantSite);
    code.u1(Opcodes.DUP, Opcodes.ALOAD, ORIGINAL, Opcodes.ALOAD, SITE_TYPE, Opcodes.INVOKEVIRTUAL);
    code.u2(method(pool, handle, "asType", "(L" + TYPE + ";)L" + HANDLE + ";"));
    code.u1(Opcodes.INVOKESPECIAL).u2(method(pool, constantSite, "<init>", "(L" + HANDLE + ";)V"));
    code.u1(Opcodes.ARETURN);

    Bytes frames = new Bytes().u2(1).u1(FRAME_WITH_ONE_VALUE + handler, OBJECT_VALUE).u2(noGate);
    Bytes contents = new Bytes().u2(4, ORIGINAL + 1).u4(code.size()).add(code);
    contents.u2(1).u2(0, tried, handler, noGate);
    return contents.u2(1).attribute(pool.text("StackMapTable"), frames);
  }

  private static int method(ConstantPool pool, int owner, String name, String descriptor) {
    return pool.member(ConstantPool.METHOD, owner, pool.text(name), pool.text(descriptor));
  }

  private static int fieldType(ConstantPool pool) {
    return pool.text("L" + HANDLE + ";");
  }

  /** With no interfaces, methods or attributes. */
  private static byte[] classFile(String name, String parent, ConstantPool pool, Bytes fields) {
    int self = pool.type(name.replace('.', '/'));
    int base = pool.type(parent.replace('.', '/'));
    Bytes file = new Bytes().u4(0xCAFEBABE).u4(Opcodes.V1_8).u2(pool.count()).add(pool);
    return file.u2(Opcodes.ACC_PUBLIC, self, base, 0).add(fields).u2(0, 0).toByteArray();
  }
}

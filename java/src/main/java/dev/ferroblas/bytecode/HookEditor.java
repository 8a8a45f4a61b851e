package dev.ferroblas.bytecode;

import static dev.ferroblas.bytecode.ClassBytes.ATTRIBUTES_IN_METHOD;
import static dev.ferroblas.bytecode.ClassBytes.ATTRIBUTE_HEAD;
import static dev.ferroblas.bytecode.ClassBytes.CONSTANT_COUNT_AT;

import dev.ferroblas.bytecode.asm.Opcodes;
import dev.ferroblas.bytecode.asm.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts hooks into a class. Each place gets an {@code invokedynamic} that names its hooks and
 * carries a handle of the code that they replace, so that they can decline any call. Only private
 * methods are added, which leaves the class's {@code serialVersionUID} as it was.
 *
 * <p>Every Spark JVM does this at start-up, where ASM's reading and writing of whole classes took
 * longer than all the rest. So this editor only appends constants and methods, and overwrites calls
 * with instructions of the same length. No offset in any method moves.
 */
public final class HookEditor {
  private static final int HIDDEN = Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC;
  private static final String CONSTRUCTOR = "<init>";
  private static final String BOOTSTRAPS = "BootstrapMethods";

  /** Each hook that has found a place, with the receiver's class there, or null if it has none. */
  public final Map<Hook, String> placed = new HashMap<>();

  private final ClassBytes file;
  private final ConstantPool constants;
  private final int bootstrapsAt;
  private final int codeName;
  private final int bootstrap;
  private final Bytes methods;
  private final Bytes addedMethods = new Bytes();
  private final Bytes addedBootstraps = new Bytes();
  private int methodCount;
  private int bootstrapCount;

  /** Overwrites parts of the array. */
  public HookEditor(byte[] classFile, List<Hook> hooks, HookLink link) {
    file = new ClassBytes(classFile);
    constants = new ConstantPool(file.constantCount());
    methods = new Bytes(classFile.length - file.flagsAt);
    methodCount = file.methods.length - 1;
    bootstrapsAt = file.attribute(file.methods[methodCount], BOOTSTRAPS);
    bootstrapCount = bootstrapsAt < 0 ? 0 : file.u2(bootstrapsAt + ATTRIBUTE_HEAD);
    codeName = constants.text("Code");
    int linking =
        addMethod(
            HIDDEN | Opcodes.ACC_STATIC,
            link.bootstrapName,
            constants.text(HookLink.BOOTSTRAP_TYPE),
            new Bytes().attribute(codeName, link.bootstrapCode(constants)));
    bootstrap = constants.handle(Opcodes.H_INVOKESTATIC, linking);
    for (int method = 0; method < file.methods.length - 1; method++) {
      edit(file.methods[method], file.methods[method + 1], hooks);
    }
  }

  public byte[] classFile() {
    byte[] old = file.bytes;
    int attributesAt = file.methods[file.methods.length - 1];
    int bootstrapsName = constants.text(BOOTSTRAPS);
    Bytes bootstraps = new Bytes().u2(bootstrapCount);
    Bytes edited = new Bytes(old.length + constants.size() + 2 * addedMethods.size());
    edited.range(old, 0, CONSTANT_COUNT_AT).u2(constants.count());
    edited.range(old, CONSTANT_COUNT_AT + 2, file.flagsAt).add(constants);
    edited.range(old, file.flagsAt, file.methods[0] - 2);
    edited.u2(methodCount).add(methods).add(addedMethods);
    if (bootstrapsAt < 0) {
      edited.u2(file.u2(attributesAt) + 1).range(old, attributesAt + 2, old.length);
    } else {
      int end = file.attributeEnd(bootstrapsAt);
      edited.range(old, attributesAt, bootstrapsAt).range(old, end, old.length);
      bootstraps.range(old, bootstrapsAt + ATTRIBUTE_HEAD + 2, end);
    }
    return edited.attribute(bootstrapsName, bootstraps.add(addedBootstraps)).toByteArray();
  }

  private void edit(int start, int end, List<Hook> hooks) {
    String name = file.text(start + 2);
    List<Hook> here = null;
    for (Hook hook : hooks) {
      if (hook.isIn(name)) {
        here = here == null ? new ArrayList<Hook>() : here;
        here.add(hook);
      }
    }
    int code = here == null ? -1 : file.attribute(start + ATTRIBUTES_IN_METHOD, "Code");
    if (code >= 0) {
      redirectCalls(new Instructions(file, code), here);
    }
    if (code < 0 || name.startsWith("<") || !wrap(start, end, code, here)) {
      methods.range(file.bytes, start, end);
    }
  }

  /** If a hook takes the whole method, moves its code to a private one and calls the hook. */
  private boolean wrap(int start, int end, int code, List<Hook> hooks) {
    int staticFlag = file.u2(start) & Opcodes.ACC_STATIC;
    String receiver = staticFlag == 0 ? file.className(file.flagsAt + 2) : null;
    String type = withReceiver(receiver, file.text(start + 4));
    String names = place(hooks, "", type, receiver);
    if (names == null) {
      return false;
    }
    int codeEnd = file.attributeEnd(code);
    int body =
        addMethod(
            HIDDEN | staticFlag,
            "ferroblas$" + file.text(start + 2),
            file.u2(start + 4),
            new Bytes().range(file.bytes, code, codeEnd));
    int kind = staticFlag == 0 ? Opcodes.H_INVOKESPECIAL : Opcodes.H_INVOKESTATIC;
    methods.range(file.bytes, start, code).add(callOfHooks(names, type, kind, body));
    methods.range(file.bytes, codeEnd, end);
    return true;
  }

  private void redirectCalls(Instructions code, List<Hook> hooks) {
    // A stack map may name an unfinished object, so its `new` can go only if nothing branches.
    Map<String, Integer> unfinished = new HashMap<>();
    for (int at = code.start; at < code.end; at = code.after(at)) {
      int opcode = file.u1(at);
      if (Instructions.branches(opcode)) {
        unfinished.clear();
      } else if (opcode == Opcodes.NEW) {
        unfinished.put(file.className(at + 1), file.u1(at + 3) == Opcodes.DUP ? at : null);
      } else if (opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEINTERFACE) {
        int member = file.follow(at + 1);
        String owner = file.className(member);
        String name = file.text(file.follow(member + 2));
        Integer created = name.equals(CONSTRUCTOR) ? unfinished.remove(owner) : null;
        if (opcode != Opcodes.INVOKESPECIAL) {
          redirect(at, code.after(at), owner, name, hooks);
        } else if (created != null && redirect(at, code.after(at), owner, name, hooks)) {
          // The hook returns a finished object, so the `new` and its `dup` go.
          Arrays.fill(file.bytes, created, created + 4, (byte) Opcodes.NOP);
        }
      }
    }
  }

  /** If a hook takes this call, calls an added method instead, which calls the hook. */
  private boolean redirect(int at, int end, String owner, String name, List<Hook> hooks) {
    boolean isWanted = false;
    for (Hook hook : hooks) {
      isWanted |= hook.call.startsWith(owner) && hook.call.endsWith(name);
    }
    if (!isWanted) {
      return false;
    }
    int kind = handleKind(file.u1(at));
    boolean isNew = kind == Opcodes.H_NEWINVOKESPECIAL;
    String receiver = isNew || kind == Opcodes.H_INVOKESTATIC ? null : owner;
    String type = withReceiver(receiver, file.text(file.follow(file.follow(at + 1) + 2) + 2));
    type = isNew ? type.substring(0, type.length() - 1) + "L" + owner + ";" : type;
    String names = place(hooks, owner + "." + name, type, receiver);
    if (names == null) {
      return false;
    }
    int added =
        addMethod(
            HIDDEN | Opcodes.ACC_STATIC,
            "ferroblas$call$" + methodCount,
            constants.text(type),
            callOfHooks(names, type, kind, file.u2(at + 1)));
    Arrays.fill(file.bytes, at, end, (byte) Opcodes.NOP);
    file.bytes[at] = (byte) Opcodes.INVOKESTATIC;
    file.bytes[at + 1] = (byte) (added >> 8);
    file.bytes[at + 2] = (byte) added;
    return true;
  }

  /** The names of the hooks that belong here, for the linker; null if there are none. */
  private String place(List<Hook> hooks, String call, String type, String receiver) {
    String names = null;
    for (Hook hook : hooks) {
      if (hook.call.equals(call) && hook.fits(type, receiver != null)) {
        placed.put(hook, receiver);
        names = names == null ? hook.name : names + HookLink.SEPARATOR + hook.name;
      }
    }
    return names;
  }

  /** A {@code Code} attribute that passes its arguments to the hooks. */
  private Bytes callOfHooks(String names, String type, int kind, int original) {
    addedBootstraps.u2(bootstrap, 2, constants.string(names), constants.handle(kind, original));
    Bytes code = new Bytes();
    int slots = 0;
    for (Type argument : Type.getArgumentTypes(type)) {
      code.u1(argument.getOpcode(Opcodes.ILOAD), slots);
      slots += argument.getSize();
    }
    int site =
        constants.dynamicCall(bootstrapCount++, constants.text("hook"), constants.text(type));
    code.u1(Opcodes.INVOKEDYNAMIC).u2(site, 0);
    code.u1(Type.getReturnType(type).getOpcode(Opcodes.IRETURN));
    Bytes contents = new Bytes().u2(Math.max(slots, 2), slots).u4(code.size()).add(code);
    return new Bytes().attribute(codeName, contents.u2(0, 0));
  }

  /** Returns the constant by which it is called. */
  private int addMethod(int flags, String name, int descriptor, Bytes code) {
    int nameIndex = constants.text(name);
    addedMethods.u2(flags, nameIndex, descriptor, 1).add(code);
    methodCount++;
    boolean isInterface = (file.u2(file.flagsAt) & Opcodes.ACC_INTERFACE) != 0;
    int tag = isInterface ? ConstantPool.INTERFACE_METHOD : ConstantPool.METHOD;
    return constants.member(tag, file.u2(file.flagsAt + 2), nameIndex, descriptor);
  }

  private static String withReceiver(String receiver, String descriptor) {
    return receiver == null ? descriptor : "(L" + receiver + ";" + descriptor.substring(1);
  }

  private static int handleKind(int opcode) {
    switch (opcode) {
      case Opcodes.INVOKEVIRTUAL:
        return Opcodes.H_INVOKEVIRTUAL;
      case Opcodes.INVOKEINTERFACE:
        return Opcodes.H_INVOKEINTERFACE;
      case Opcodes.INVOKESTATIC:
        return Opcodes.H_INVOKESTATIC;
      default:
        return Opcodes.H_NEWINVOKESPECIAL;
    }
  }
}

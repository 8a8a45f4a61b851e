package dev.ferroblas.bytecode;

import dev.ferroblas.bytecode.asm.ClassReader;
import dev.ferroblas.bytecode.asm.ClassVisitor;
import dev.ferroblas.bytecode.asm.ClassWriter;
import dev.ferroblas.bytecode.asm.Handle;
import dev.ferroblas.bytecode.asm.MethodVisitor;
import dev.ferroblas.bytecode.asm.Opcodes;
import dev.ferroblas.bytecode.asm.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts hooks into a class. Each is an {@code invokedynamic} that names the hook and carries a
 * handle of the code that it replaces, so that the hook can decline any call. Only private methods
 * are added, which leaves the class's {@code serialVersionUID} as it was.
 */
public final class HookEditor extends ClassVisitor {
  private static final String CONSTRUCTOR = ".<init>";

  private final String owner;
  private final List<Hook> hooks;
  private final Handle bootstrap;
  private final List<Hook> unused = new ArrayList<>();

  private HookEditor(ClassWriter writer, String owner, List<Hook> hooks, HookLink link) {
    super(Opcodes.ASM9, writer);
    this.owner = owner;
    this.hooks = hooks;
    bootstrap = link.bootstrap(owner, hooks);
    for (Hook hook : hooks) {
      if (!hook.isOptional) {
        unused.add(hook);
      }
    }
  }

  /** Throws unless each hook finds its place. */
  public static byte[] edit(byte[] classFile, List<Hook> hooks, HookLink link) {
    ClassReader reader = new ClassReader(classFile);
    ClassWriter writer = new ClassWriter(reader, 0);
    HookEditor editor = new HookEditor(writer, reader.getClassName(), hooks, link);
    reader.accept(editor, 0);
    if (!editor.unused.isEmpty()) {
      throw new IllegalStateException(
          editor.owner + " has no place for " + editor.unused.get(0).name);
    }
    link.addBootstrap(writer, editor.bootstrap);
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String type, String signature, String[] exceptions) {
    MethodVisitor method = super.visitMethod(access, name, type, signature, exceptions);
    for (Hook hook : hooks) {
      if (!hook.method.matcher(name + type).matches()) {
        continue;
      }
      if (hook.call == null) {
        return wrap(hook, method, access, name, type);
      }
      method = hook.call.endsWith(CONSTRUCTOR) ? construct(hook, method) : redirect(hook, method);
    }
    return method;
  }

  /** Fills the method with a call of the hook, and returns a private one for its old body. */
  private MethodVisitor wrap(
      Hook hook, MethodVisitor method, int access, String name, String type) {
    boolean isStatic = (access & Opcodes.ACC_STATIC) != 0;
    int kind = isStatic ? Opcodes.H_INVOKESTATIC : Opcodes.H_INVOKESPECIAL;
    Handle body = new Handle(kind, owner, "ferroblas$" + name, type, false);
    method.visitCode();
    int slots = 0;
    for (Type argument : Type.getArgumentTypes(asStatic(body))) {
      method.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), slots);
      slots += argument.getSize();
    }
    call(hook, method, body);
    method.visitInsn(Type.getReturnType(type).getOpcode(Opcodes.IRETURN));
    method.visitMaxs(Math.max(slots, 2), slots);
    method.visitEnd();
    int hidden = Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC | access & Opcodes.ACC_STATIC;
    return super.visitMethod(hidden, body.getName(), type, null, null);
  }

  private MethodVisitor redirect(Hook hook, MethodVisitor method) {
    return new MethodVisitor(Opcodes.ASM9, method) {
      @Override
      public void visitMethodInsn(
          int opcode, String target, String name, String type, boolean isInterface) {
        boolean isVirtual = opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE;
        if (isVirtual && hook.call.equals(target + "." + name)) {
          int kind = isInterface ? Opcodes.H_INVOKEINTERFACE : Opcodes.H_INVOKEVIRTUAL;
          call(hook, method, new Handle(kind, target, name, type, isInterface));
        } else {
          super.visitMethodInsn(opcode, target, name, type, isInterface);
        }
      }
    };
  }

  /** Drops the {@code new} and its {@code dup}: the hook returns a finished object. */
  private MethodVisitor construct(Hook hook, MethodVisitor method) {
    return new MethodVisitor(Opcodes.ASM9, method) {
      private boolean followsNew;

      @Override
      public void visitTypeInsn(int opcode, String type) {
        followsNew = opcode == Opcodes.NEW && hook.call.equals(type + CONSTRUCTOR);
        if (!followsNew) {
          super.visitTypeInsn(opcode, type);
        }
      }

      @Override
      public void visitInsn(int opcode) {
        if (!(followsNew && opcode == Opcodes.DUP)) {
          super.visitInsn(opcode);
        }
        followsNew = false;
      }

      @Override
      public void visitMethodInsn(
          int opcode, String target, String name, String type, boolean isInterface) {
        if (hook.call.equals(target + "." + name)) {
          call(hook, method, new Handle(Opcodes.H_NEWINVOKESPECIAL, target, name, type, false));
        } else {
          super.visitMethodInsn(opcode, target, name, type, isInterface);
        }
      }
    };
  }

  private void call(Hook hook, MethodVisitor method, Handle original) {
    unused.remove(hook);
    method.visitInvokeDynamicInsn("hook", asStatic(original), bootstrap, hook.name, original);
  }

  /** The descriptor of a static method that does the same. */
  private static String asStatic(Handle method) {
    String type = method.getDesc();
    String owner = "L" + method.getOwner() + ";";
    switch (method.getTag()) {
      case Opcodes.H_INVOKESTATIC:
        return type;
      case Opcodes.H_NEWINVOKESPECIAL:
        return type.substring(0, type.length() - 1) + owner;
      default:
        return "(" + owner + type.substring(1);
    }
  }
}

package dev.ferroblas.bytecode;

import dev.ferroblas.bytecode.asm.ClassReader;
import dev.ferroblas.bytecode.asm.ClassWriter;
import dev.ferroblas.bytecode.asm.Opcodes;
import dev.ferroblas.bytecode.asm.tree.AbstractInsnNode;
import dev.ferroblas.bytecode.asm.tree.ClassNode;
import dev.ferroblas.bytecode.asm.tree.InsnList;
import dev.ferroblas.bytecode.asm.tree.InsnNode;
import dev.ferroblas.bytecode.asm.tree.JumpInsnNode;
import dev.ferroblas.bytecode.asm.tree.LabelNode;
import dev.ferroblas.bytecode.asm.tree.MethodNode;
import dev.ferroblas.bytecode.asm.tree.VarInsnNode;
import java.util.ArrayList;
import java.util.List;

/**
 * Changes a few instructions of a class that has no stack maps. They are found by their text, such
 * as {@code "ILOAD 8, IMUL"}. Each edit applies to the first place that matches, and throws {@link
 * IllegalStateException} if there is none.
 */
public final class CodePatch {
  private final ClassNode type = new ClassNode();
  private InsnList code;

  public CodePatch(byte[] classFile) {
    new ClassReader(classFile).accept(type, 0);
  }

  /** Replaces {@code wrong} where it follows {@code context}. A jump keeps its target. */
  public CodePatch replace(String context, String wrong, String right) {
    List<AbstractInsnNode> found = find(context + ", " + wrong);
    AbstractInsnNode last = found.get(found.size() - 1);
    code.insert(
        last, parse(right, last instanceof JumpInsnNode ? ((JumpInsnNode) last).label : null));
    for (AbstractInsnNode old : found.subList(parse(context, null).size(), found.size())) {
      code.remove(old);
    }
    return this;
  }

  /** Puts a test before a statement. It ends in a jump, which skips the statement. */
  public CodePatch guard(String test, String statement) {
    List<AbstractInsnNode> found = find(statement);
    LabelNode end = new LabelNode();
    code.insertBefore(found.get(0), parse(test, end));
    code.insert(found.get(found.size() - 1), end);
    return this;
  }

  public byte[] classFile() {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }

  /** Also sets {@link #code} to the method that has them. */
  private List<AbstractInsnNode> find(String text) {
    AbstractInsnNode[] wanted = parse(text, null).toArray();
    for (MethodNode method : type.methods) {
      code = method.instructions;
      for (AbstractInsnNode first : code) {
        List<AbstractInsnNode> found = new ArrayList<>();
        for (AbstractInsnNode at = first;
            at != null && matches(at, wanted[found.size()]);
            at = next(at)) {
          found.add(at);
          if (found.size() == wanted.length) {
            return found;
          }
        }
      }
    }
    throw new IllegalStateException(type.name + " lacks the instructions " + text);
  }

  /** Labels and line numbers have no opcode. */
  private static AbstractInsnNode next(AbstractInsnNode instruction) {
    AbstractInsnNode next = instruction.getNext();
    return next == null || next.getOpcode() >= 0 ? next : next(next);
  }

  private static boolean matches(AbstractInsnNode found, AbstractInsnNode wanted) {
    return found.getOpcode() == wanted.getOpcode()
        && (!(wanted instanceof VarInsnNode)
            || ((VarInsnNode) found).var == ((VarInsnNode) wanted).var);
  }

  private static InsnList parse(String text, LabelNode target) {
    InsnList instructions = new InsnList();
    for (String instruction : text.split(", ")) {
      String[] words = instruction.split(" ");
      int opcode = opcode(words[0]);
      if (words.length > 1) {
        instructions.add(new VarInsnNode(opcode, Integer.parseInt(words[1])));
      } else {
        instructions.add(
            words[0].startsWith("IF") ? new JumpInsnNode(opcode, target) : new InsnNode(opcode));
      }
    }
    return instructions;
  }

  private static int opcode(String name) {
    try {
      return Opcodes.class.getField(name).getInt(null);
    } catch (ReflectiveOperationException unknown) {
      throw new IllegalArgumentException(name + " is no instruction", unknown);
    }
  }
}

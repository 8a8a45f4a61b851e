package dev.ferroblas.bytecode;

import dev.ferroblas.bytecode.asm.ClassReader;
import dev.ferroblas.bytecode.asm.ClassVisitor;
import dev.ferroblas.bytecode.asm.Handle;
import dev.ferroblas.bytecode.asm.Label;
import dev.ferroblas.bytecode.asm.MethodVisitor;
import dev.ferroblas.bytecode.asm.Opcodes;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.CRC32;

/** A hash of some methods' instructions. Line numbers, and the order of methods, do not count. */
public final class Fingerprint {
  /** The listings of each method of the source, by its class's name and its own. */
  private final Map<String, List<String>> methods = new TreeMap<>();

  /** Adds the methods of those names, with the lambdas and helpers that Scala makes for them. */
  public void add(byte[] classFile, Collection<String> names) {
    ClassReader reader = new ClassReader(classFile);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String type, String signature, String[] exceptions) {
            return names.contains(inSource(name))
                ? new Listing(reader.getClassName() + "." + inSource(name), name + type)
                : null;
          }
        },
        ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
  }

  /** Makes the hash depend on a fact besides the instructions. */
  public void add(String key, String text) {
    methods.putIfAbsent(key, new ArrayList<String>());
    methods.get(key).add(text);
    Collections.sort(methods.get(key));
  }

  /** Whether it has a method such as {@code java/util/List.add}. */
  public boolean has(String method) {
    return methods.containsKey(method);
  }

  /** The methods that only one of the two has, or that differ. */
  public Set<String> differences(Fingerprint other) {
    Set<String> names = new TreeSet<>(methods.keySet());
    names.addAll(other.methods.keySet());
    names.removeIf(name -> Objects.equals(methods.get(name), other.methods.get(name)));
    return names;
  }

  /** Finds {@code fit} in {@code $anonfun$fit$2}, {@code fit$default$1} and {@code a$B$$fit}. */
  private static String inSource(String name) {
    int start = name.startsWith(Hook.LAMBDA) ? Hook.LAMBDA.length() : 0;
    int mangled = name.lastIndexOf("$$");
    start = mangled < 0 ? start : mangled + 2;
    int end = name.indexOf('$', start);
    return name.substring(start, end < 0 ? name.length() : end);
  }

  /** Two checksums, which is enough against accidents. A digest would start the JVM's security. */
  @Override
  public String toString() {
    String text = methods.toString();
    CRC32 checksum = new CRC32();
    checksum.update(text.getBytes(StandardCharsets.UTF_8));
    return Long.toUnsignedString(
        checksum.getValue() << 32 | Integer.toUnsignedLong(text.hashCode()), 16);
  }

  /** One method as text. */
  private final class Listing extends MethodVisitor {
    private final String method;
    private final StringBuilder text;
    private final Map<Label, Integer> labels = new HashMap<>();

    Listing(String method, String head) {
      super(Opcodes.ASM9);
      this.method = method;
      text = new StringBuilder(head);
    }

    @Override
    public void visitInsn(int opcode) {
      list(opcode);
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
      list(opcode, operand);
    }

    @Override
    public void visitVarInsn(int opcode, int variable) {
      list(opcode, variable);
    }

    @Override
    public void visitIincInsn(int variable, int increment) {
      list(Opcodes.IINC, variable, increment);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      list(opcode, type);
    }

    @Override
    public void visitMultiANewArrayInsn(String type, int dimensions) {
      list(Opcodes.MULTIANEWARRAY, type, dimensions);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String type) {
      list(opcode, owner, name, type);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String type, boolean isInterface) {
      list(opcode, owner, name, type);
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String type, Handle linker, Object... constants) {
      list(Opcodes.INVOKEDYNAMIC, name, type, linker, Arrays.toString(constants));
    }

    @Override
    public void visitLdcInsn(Object constant) {
      list(Opcodes.LDC, constant.getClass().getSimpleName(), constant);
    }

    @Override
    public void visitLabel(Label label) {
      list("at", label);
    }

    @Override
    public void visitJumpInsn(int opcode, Label label) {
      list(opcode, label);
    }

    @Override
    public void visitTableSwitchInsn(int least, int most, Label otherwise, Label... cases) {
      list(Opcodes.TABLESWITCH, least, most, otherwise);
      list((Object[]) cases);
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] cases) {
      list(Opcodes.LOOKUPSWITCH, Arrays.toString(keys), otherwise);
      list((Object[]) cases);
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, String type) {
      list("try", start, end, handler, type);
    }

    @Override
    public void visitEnd() {
      add(method, text.toString());
    }

    private void list(Object... parts) {
      text.append(';');
      for (Object part : parts) {
        if (part instanceof Label) {
          labels.putIfAbsent((Label) part, labels.size());
        }
        text.append(' ').append(part instanceof Label ? labels.get(part) : part);
      }
    }
  }
}

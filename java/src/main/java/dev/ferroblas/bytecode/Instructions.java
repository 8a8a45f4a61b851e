package dev.ferroblas.bytecode;

import dev.ferroblas.bytecode.asm.Opcodes;

/** Steps through a method's instructions, as chapter 6 of the JVM's specification defines them. */
final class Instructions {
  /** By opcode, twenty in a row; 0 where the operands decide. */
  private static final String LENGTHS =
      "11111111111111112323"
          + "32222211111111111111"
          + "11111111111111222221"
          + "11111111111111111111"
          + "11111111111111111111"
          + "11111111111111111111"
          + "11111111111131111111"
          + "11111111111113333333"
          + "33333333320011111133"
          + "33333553231133110433"
          + "55";

  private static final int WIDE = 196;

  /**
   * In a {@code Code} attribute, the code's length follows the sizes of the stack and the locals.
   */
  private static final int LENGTH_IN_CODE = ClassBytes.ATTRIBUTE_HEAD + 4;

  final int start;
  final int end;
  private final ClassBytes file;

  Instructions(ClassBytes file, int codeAttribute) {
    this.file = file;
    start = codeAttribute + LENGTH_IN_CODE + 4;
    end = start + file.u4(codeAttribute + LENGTH_IN_CODE);
  }

  static boolean branches(int opcode) {
    return opcode >= Opcodes.IFEQ && opcode <= Opcodes.LOOKUPSWITCH || opcode >= Opcodes.IFNULL;
  }

  /** Where the instruction after that one is. */
  int after(int at) {
    int opcode = file.u1(at);
    int aligned = start + (at - start + 4 & -4);
    switch (opcode) {
      case Opcodes.TABLESWITCH:
        return aligned + 12 + 4 * (file.u4(aligned + 8) - file.u4(aligned + 4) + 1);
      case Opcodes.LOOKUPSWITCH:
        return aligned + 8 + 8 * file.u4(aligned + 4);
      case WIDE:
        return at + (file.u1(at + 1) == Opcodes.IINC ? 6 : 4);
      default:
        return at + LENGTHS.charAt(opcode) - '0';
    }
  }
}

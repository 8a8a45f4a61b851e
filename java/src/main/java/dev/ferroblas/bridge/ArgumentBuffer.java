package dev.ferroblas.bridge;

import dev.ferroblas.check.Flags;
import dev.ferroblas.check.Region;
import dev.ferroblas.layout.SlotLayout;

/**
 * A call's arguments as {@link SlotLayout} lays them out: a header, then a slot of longs for each
 * argument, with the distinct arrays beside them.
 */
public abstract class ArgumentBuffer {
  public static final int INT = SlotLayout.INT;
  public static final int FLOAT = SlotLayout.FLOAT;
  public static final int DOUBLE = SlotLayout.DOUBLE;

  /** The slot that holds a function's value: the header. */
  public static final int RESULT = -1;

  static final int LONGEST_TEXT = (SlotLayout.LONGS - SlotLayout.AT_LETTERS) * Long.BYTES;

  final long[] cells = new long[(SlotLayout.MOST_ARGUMENTS + 1) * SlotLayout.LONGS];
  final Object[] arrays = new Object[SlotLayout.MOST_ARGUMENTS];
  int count;
  int arrayCount;

  /** Of all operands together. */
  long elements;

  boolean hasFactor;

  /** False once an argument has come that native code cannot be given. */
  boolean describable;

  /** The routine whose name the header holds. */
  private String named;

  ArgumentBuffer() {}

  /**
   * Puts the routine's name in the header, to tell its own xerbla calls from those of routines that
   * it calls.
   */
  final void begin(String routine) {
    count = RESULT;
    describable = true;
    elements = 0;
    hasFactor = false;
    if (routine.equals(named)) {
      count++;
    } else {
      text(routine);
      named = routine;
    }
  }

  /** Lets go of the caller's arrays. */
  final void forgetArrays() {
    while (arrayCount > 0) {
      arrays[--arrayCount] = null;
    }
  }

  public final void value(int value) {
    next(SlotLayout.VALUE, value);
  }

  public final void value(boolean value) {
    next(SlotLayout.VALUE, value ? 1 : 0);
  }

  public final void value(float value) {
    next(SlotLayout.VALUE, Float.floatToRawIntBits(value));
  }

  public final void value(double value) {
    next(SlotLayout.VALUE, Double.doubleToRawLongBits(value));
  }

  public final void flag(int letter) {
    next(SlotLayout.FLAG, letter);
  }

  /** Padded with blanks, as Fortran does: some routines read six letters of any name. */
  public final void text(String text) {
    int at = next(SlotLayout.TEXT, text.length());
    describable &= text.length() <= LONGEST_TEXT;
    for (int i = SlotLayout.AT_LETTERS; i < SlotLayout.LONGS; i++) {
      cells[at + i] = 0x2020202020202020L;
    }
    for (int i = 0; describable && i < text.length(); i++) {
      describable = text.charAt(i) < 128;
      cells[at + SlotLayout.AT_LETTERS + i / Long.BYTES] ^=
          (long) (text.charAt(i) ^ ' ') << i % Long.BYTES * Byte.SIZE;
    }
  }

  /**
   * The length of the workspace that is argument {@code work}, counted from 0.
   *
   * @param isOfScalars whether a query reads no array, so that its answer can be remembered
   */
  public final void length(int length, int work, boolean isOfScalars) {
    int at = next(SlotLayout.LENGTH, length);
    cells[at + SlotLayout.AT_WORK] = work;
    cells[at + SlotLayout.AT_IS_OF_SCALARS] = isOfScalars ? 1 : 0;
  }

  /** An array of ints, floats or doubles that the routine leaves as it was. */
  public final void input(Object array, int offset, Region region) {
    operand(SlotLayout.INPUT, array, offset, region, 0);
  }

  /**
   * An array of ints, floats or doubles that the routine may change.
   *
   * @param whole whether it may write all of the region, so that a copy can go back unexamined
   * @param factor whether it leaves a triangular factor there
   */
  public final void output(Object array, int offset, Region region, boolean whole, boolean factor) {
    operand(
        SlotLayout.OUTPUT,
        array,
        offset,
        region,
        (whole ? SlotLayout.WHOLE : 0) | (factor ? SlotLayout.FACTOR : 0));
    hasFactor |= factor;
  }

  public final void work(int[] array, int offset, long extent, long library, long keeps) {
    workspace(array, INT, offset, extent, library, keeps);
  }

  public final void work(float[] array, int offset, long extent, long library, long keeps) {
    workspace(array, FLOAT, offset, extent, library, keeps);
  }

  public final void work(double[] array, int offset, long extent, long library, long keeps) {
    workspace(array, DOUBLE, offset, extent, library, keeps);
  }

  final void callback(int arity, int real) {
    cells[next(SlotLayout.SELECT, arity) + SlotLayout.AT_REAL] = real;
  }

  public final int intAt(int slot) {
    return (int) bitsAt(slot);
  }

  /** The number of values, or the rank, that a driver has found. */
  public final int driversCount() {
    return (int) (bitsAt(RESULT) >> Integer.SIZE);
  }

  public final boolean booleanAt(int slot) {
    return intAt(slot) != 0;
  }

  public final float floatAt(int slot) {
    return Float.intBitsToFloat(intAt(slot));
  }

  public final double doubleAt(int slot) {
    return Double.longBitsToDouble(bitsAt(slot));
  }

  /** The letter that the routine left there, or {@code before} if that is the same. */
  public final String flagAt(int slot, String before) {
    int letter = intAt(slot) & 0x7f;
    return letter == Flags.letter(before) ? before : Flags.text(letter);
  }

  private long bitsAt(int slot) {
    return cells[(slot + 1) * SlotLayout.LONGS + SlotLayout.AT_VALUE];
  }

  private int next(int kind, long value) {
    int at = ++count * SlotLayout.LONGS;
    cells[at + SlotLayout.AT_KIND] = kind;
    cells[at + SlotLayout.AT_VALUE] = value;
    return at;
  }

  private void operand(int kind, Object array, int offset, Region region, int traits) {
    int real = array instanceof float[] ? FLOAT : DOUBLE;
    int at = array(kind, array, array instanceof int[] ? INT : real, offset, region.extent);
    cells[at + SlotLayout.AT_ROWS] = region.rows;
    cells[at + SlotLayout.AT_COLUMNS] = region.columns;
    cells[at + SlotLayout.AT_BELOW] = region.below;
    cells[at + SlotLayout.AT_ABOVE] = region.above;
    cells[at + SlotLayout.AT_STEP] = region.step;
    cells[at + SlotLayout.AT_START] = region.start;
    cells[at + SlotLayout.AT_TRAITS] = region.longestSide << SlotLayout.TRAIT_BITS | traits;
    elements += region.size();
  }

  private void workspace(
      Object array, int type, int offset, long extent, long library, long keeps) {
    int at = array(SlotLayout.WORK, array, type, offset, extent);
    cells[at + SlotLayout.AT_LIBRARY] = Math.max(library, 0);
    cells[at + SlotLayout.AT_KEEPS] = Math.max(Math.min(keeps, extent), 0);
  }

  private int array(int kind, Object array, int type, int offset, long extent) {
    int at = next(kind, offset);
    int index = 0;
    while (index < arrayCount && arrays[index] != array) {
      index++;
    }
    if (index == arrayCount && extent > 0) {
      arrays[arrayCount++] = array;
    }
    cells[at + SlotLayout.AT_ARRAY] = index;
    cells[at + SlotLayout.AT_ELEMENT] = type;
    cells[at + SlotLayout.AT_EXTENT] = extent;
    return at;
  }
}

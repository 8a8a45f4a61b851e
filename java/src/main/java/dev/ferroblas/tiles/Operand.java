package dev.ferroblas.tiles;

/** A column-major matrix of floats or doubles, or its transpose. */
final class Operand {
  final Object array;
  final int offset;
  final int ld;

  /** The BLAS flag: 'N' or 'T'. */
  final int trans;

  Operand(Object array, int offset, int ld, int trans) {
    this.array = array;
    this.offset = offset;
    this.ld = ld;
    this.trans = trans == 'N' ? 'N' : 'T';
  }

  Operand(Object array, int offset, int ld) {
    this(array, offset, ld, 'N');
  }

  /** The part from that row and column on, counted after transposition. */
  Operand from(int row, int column) {
    return new Operand(
        array, offset + (trans == 'N' ? row + column * ld : column + row * ld), ld, trans);
  }

  Operand transposed() {
    return new Operand(array, offset, ld, trans == 'N' ? 'T' : 'N');
  }

  boolean isTransposed() {
    return trans != 'N';
  }

  boolean isSingle() {
    return array instanceof float[];
  }

  float[] floats() {
    return (float[]) array;
  }

  double[] doubles() {
    return (double[]) array;
  }
}

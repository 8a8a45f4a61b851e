package dev.ferroblas.examples.hadoop;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** A rectangle of a matrix, by columns, that knows where in the matrix it lies. */
public final class Block implements Writable {
  int firstRow;
  int firstColumn;
  int rows;
  int columns;
  double[] values;

  /** For Hadoop, which then calls {@link #readFields}. */
  public Block() {}

  /** A block of zeros. */
  Block(int firstRow, int firstColumn, int rows, int columns) {
    this.firstRow = firstRow;
    this.firstColumn = firstColumn;
    this.rows = rows;
    this.columns = columns;
    this.values = new double[rows * columns];
  }

  /** The key under which blocks at the same place meet in one reducer. */
  Text place() {
    return new Text(firstRow + "," + firstColumn);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(firstRow);
    out.writeInt(firstColumn);
    out.writeInt(rows);
    out.writeInt(columns);
    ByteBuffer bytes = ByteBuffer.allocate(values.length * Double.BYTES);
    bytes.asDoubleBuffer().put(values);
    out.write(bytes.array());
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    firstRow = in.readInt();
    firstColumn = in.readInt();
    rows = in.readInt();
    columns = in.readInt();
    values = new double[rows * columns];
    byte[] bytes = new byte[values.length * Double.BYTES];
    in.readFully(bytes);
    ByteBuffer.wrap(bytes).asDoubleBuffer().get(values);
  }
}

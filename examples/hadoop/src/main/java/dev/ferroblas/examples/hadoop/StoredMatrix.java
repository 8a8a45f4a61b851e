package dev.ferroblas.examples.hadoop;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.Reader;
import org.apache.hadoop.io.SequenceFile.Writer;
import org.apache.hadoop.io.Text;

/** A square matrix kept as a folder of sequence files of {@link Block}s. */
final class StoredMatrix {
  /** Which blocks share a file. */
  enum Panels {
    ROWS,
    COLUMNS
  }

  private final Configuration conf;
  private final Path folder;

  StoredMatrix(Configuration conf, Path folder) {
    this.conf = conf;
    this.folder = folder;
  }

  Path folder() {
    return folder;
  }

  /** Writes random blocks, one file for each panel. Those at the far edges may be smaller. */
  void fill(int order, int blockOrder, Panels panels, Random random) throws IOException {
    for (int panel = 0; panel < order; panel += blockOrder) {
      try (Writer writer =
          SequenceFile.createWriter(
              conf,
              Writer.file(fileOf(panel)),
              Writer.keyClass(Text.class),
              Writer.valueClass(Block.class),
              Writer.compression(SequenceFile.CompressionType.NONE))) {
        for (int along = 0; along < order; along += blockOrder) {
          int row = panels == Panels.ROWS ? panel : along;
          int column = panels == Panels.ROWS ? along : panel;
          int rows = Math.min(blockOrder, order - row);
          Block block = new Block(row, column, rows, Math.min(blockOrder, order - column));
          Arrays.setAll(block.values, i -> random.nextDouble() - 0.5);
          writer.append(block.place(), block);
        }
      }
    }
  }

  /** Reads the panel that starts at this row or column. */
  Reader openPanel(int first) throws IOException {
    return new Reader(conf, Reader.file(fileOf(first)));
  }

  /** This matrix times a vector, by plain loops that owe nothing to BLAS. */
  double[] times(double[] x) throws IOException {
    double[] y = new double[x.length];
    Block block = new Block();
    for (FileStatus file : folder.getFileSystem(conf).globStatus(new Path(folder, "part-*"))) {
      try (Reader reader = new Reader(conf, Reader.file(file.getPath()))) {
        while (reader.next(new Text(), block)) {
          for (int j = 0; j < block.columns; j++) {
            for (int i = 0; i < block.rows; i++) {
              y[block.firstRow + i] += block.values[j * block.rows + i] * x[block.firstColumn + j];
            }
          }
        }
      }
    }
    return y;
  }

  private Path fileOf(int panel) {
    return new Path(folder, "part-" + panel);
  }
}

package dev.ferroblas.mllib.kmeans;

import dev.ferroblas.mllib.rows.HeapShare;
import java.util.Iterator;
import org.apache.spark.mllib.clustering.VectorWithNorm;

/** A partition's points, of which the dense are ranked a block at a time while that is faster. */
final class ReadAhead implements Iterator<VectorWithNorm> {
  private final CentreSearch search;
  private final VectorWithNorm[] centres;
  private final scala.collection.Iterator<VectorWithNorm> points;
  private final int wantedRows;

  private VectorWithNorm[] block;
  private int[] nearest;
  private int count;
  private int next;

  ReadAhead(
      CentreSearch search,
      VectorWithNorm[] centres,
      scala.collection.Iterator<VectorWithNorm> points) {
    this.search = search;
    this.centres = centres;
    this.points = points;
    wantedRows = CentreRanking.blockRows(centres);
  }

  @Override
  public boolean hasNext() {
    return next < count || points.hasNext();
  }

  @Override
  public VectorWithNorm next() {
    if (next == count) {
      VectorWithNorm first = points.next();
      CentreTable table =
          CentreTable.isDense(first) ? search.beginBlock(centres, first, wantedRows) : null;
      if (table == null) {
        return first;
      }
      fill(table, first);
    }
    search.expect(CentreTable.isDense(block[next]) ? block[next] : null, nearest[next]);
    return block[next++];
  }

  private void fill(CentreTable table, VectorWithNorm first) {
    if (block == null) {
      int rows =
          Math.max(1, HeapShare.ofTask().rows(wantedRows, CentreRanking.bytesOfRow(table), 0));
      block = new VectorWithNorm[rows];
      nearest = new int[rows];
    }
    block[0] = first;
    for (count = 1; count < block.length && points.hasNext(); count++) {
      block[count] = points.next();
    }
    next = 0;
    search.rank(block, count, nearest);
  }
}

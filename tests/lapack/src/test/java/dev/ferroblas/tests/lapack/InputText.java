package dev.ferroblas.tests.lapack;

import java.util.List;

/** Derives our input from LAPACK's file. It finds a line by the remark that follows its values. */
final class InputText {
  private InputText() {}

  static String derive(String given, Input input, char precision, Size size) {
    // Our API throws on an illegal argument, where these tests expect a call of xerbla.
    String text = given.replaceAll("(?im)^(T|\\.TRUE\\.)( .*error exits.*)?$", "F");
    String orders = input.orders(size);
    if (!orders.isEmpty()) {
      text = withOrders(orders.split(" / "), text);
    }
    // A blank line at the end would be read as a path.
    return part(input, precision, text).trim() + "\n";
  }

  private static String withOrders(String[] lists, String given) {
    String columns = lists[lists.length - 1];
    int count = columns.split(" ").length;
    String text = set(given, "Number of (values of [MN]|matrix dimensions)", count);
    text = set(text, "Values of M", lists[0]);
    text = set(text, "Values of N|Matrix dimensions", columns);
    // The block size reaches only the reference library, so a second one would repeat our calls.
    // With a small one, the program has too little workspace for that library's latrs3.
    text = set(text, "Number of (values of NB|parameter values)", 1);
    return set(text, "Values of NB", 20);
  }

  private static String part(Input input, char precision, String text) {
    switch (input) {
      case LINEAR:
      case UNBLOCKED:
      case MIXED_PRECISION:
        return withOnly(input.paths(precision), text);
      case GEEV:
        return text.replaceFirst("(?ms)^[SD]ES .*", "");
      case SYMMETRIC_ABOVE_64:
        return withTypes("1 2 3 4 5 6 7 8 10 11 12 13 14 15 19 20 21", text);
      case SYMMETRIC_TYPE_9:
        return withTypes("9", driversAlone(text));
      case SVD_DRIVERS:
        return driversAlone(text);
      default:
        return text;
    }
  }

  /** The file's other paths test routines that are later than netlib's API. */
  private static String withOnly(List<String> paths, String text) {
    // These two are asked for under one name and reported under another.
    String asked = String.join("|", paths).replace("Q3", "QP").replace("DSGESV", "DGE");
    return text.replaceAll("(?m)^(?!" + asked + ")[SD][A-Z0-9]{2}\\b.*\n", "");
  }

  private static String withTypes(String types, String text) {
    return text.replaceFirst("(?ms)^SEP +\\d.*", "SEP " + types.split(" ").length + "\n" + types);
  }

  private static String driversAlone(String text) {
    return text.replaceFirst("(?m)^T .*LAPACK routines$", "F");
  }

  private static String set(String text, String remark, Object values) {
    return text.replaceAll("(?im)^[0-9 ]+ (" + remark + ")\\b", values + " $1");
  }
}

package dev.ferroblas.tests.calls;

/** Gives an input array its contents; {@link Fills} has the usual ones. */
public interface Fill {
  void fill(Call call, Operand array);
}

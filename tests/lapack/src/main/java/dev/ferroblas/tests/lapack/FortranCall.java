package dev.ferroblas.tests.lapack;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.JavaValues;
import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Argument.Kind;
import dev.ferroblas.tests.spec.Argument.Type;
import dev.ferroblas.tests.spec.Formula;
import dev.ferroblas.tests.spec.Routine;
import java.util.ArrayList;
import java.util.List;

/** Turns the arguments of one Fortran call into those of netlib's method, and its results back. */
final class FortranCall implements Formula.Values {
  private final long[] addresses;
  private final Call scalars;
  private final List<Object> values = new ArrayList<>();
  private final List<Runnable> results = new ArrayList<>();

  /** {@code pointers} is the address of the arguments' addresses. */
  FortranCall(Routine routine, long pointers) {
    addresses = new long[routine.arguments.size()];
    Fortran.memory(pointers, addresses.length * Long.BYTES).asLongBuffer().get(addresses);
    // An array's extent depends on scalars that come after it.
    scalars = new Call(routine, null);
    for (Argument scalar : routine.select(Argument::isScalar)) {
      scalars.scalars[scalar.index] = Fortran.read(scalar.type, addresses[scalar.index]);
    }
    for (Argument argument : routine.arguments) {
      add(argument, addresses[argument.index]);
    }
  }

  Object[] javaArguments() {
    return values.toArray();
  }

  void copyResultsBack() {
    results.forEach(Runnable::run);
  }

  private void add(Argument argument, long address) {
    if (argument.kind == Kind.ARRAY) {
      ArrayCopy copy = new ArrayCopy(scalars.routine, argument, this, address);
      values.add(copy.array);
      values.add(copy.offset);
      results.add(copy::copyBack);
    } else if (argument.kind == Kind.SELECT) {
      values.add(new FortranSelector(address));
    } else {
      Object value = JavaValues.scalar(scalars, argument);
      values.add(value);
      if (JavaValues.isWrapped(argument)) {
        results.add(() -> copyBack(argument, address, JavaValues.number(value)));
      }
    }
  }

  /** An output that the routine leaves alone may be a constant, in read-only memory. */
  private void copyBack(Argument scalar, long address, double value) {
    if (Double.compare(value, scalars.scalar(scalar.index)) != 0) {
      Fortran.write(scalar.type, address, value);
    }
  }

  @Override
  public double scalar(int argument) {
    return scalars.scalar(argument);
  }

  @Override
  public double element(int argument, double index) {
    Type type = scalars.routine.arguments.get(argument).type;
    return Fortran.read(type, addresses[argument] + ((long) index - 1) * Fortran.sizeOf(type));
  }

  @Override
  public boolean isQuery() {
    return scalars.isQuery();
  }

  @Override
  public String toString() {
    return scalars.toString();
  }
}

package dev.ferroblas.tests.calls;

import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Argument.Kind;
import dev.ferroblas.tests.spec.Formula.Unreadable;
import dev.ferroblas.tests.spec.Rule;

/** What the spec finds wrong with a call, worked out without the generated checks. */
public final class Verdict {
  /** The kinds of fault, each with the exception that reports it. */
  public enum Fault {
    SCALAR(IllegalArgumentException.class),
    CONTENTS(IllegalArgumentException.class),
    SHORT(IndexOutOfBoundsException.class),
    NULL(NullPointerException.class);

    public final Class<? extends RuntimeException> exception;

    Fault(Class<? extends RuntimeException> exception) {
      this.exception = exception;
    }
  }

  public final Argument argument;
  public final Fault fault;

  private Verdict(Argument argument, Fault fault) {
    this.argument = argument;
    this.fault = fault;
  }

  /** The first fault, or null if the call is legal. */
  public static Verdict of(Call call) {
    Verdict scalar = ofScalars(call);
    if (scalar != null) {
      return scalar;
    }
    for (Argument argument : call.routine.arguments) {
      Fault fault = argument.kind == Kind.ARRAY ? extentFault(call, argument) : null;
      boolean spared = argument.kind == Kind.SELECT && call.isQuery();
      if (call.absent[argument.index] && !spared && argument.referenced.holds(call)) {
        fault = Fault.NULL;
      }
      if (fault != null) {
        return new Verdict(argument, fault);
      }
    }
    for (Argument array : call.routine.arrays) {
      if (!allowsContents(call, array)) {
        return new Verdict(array, Fault.CONTENTS);
      }
    }
    return null;
  }

  /** Whether only the routine's results can show if the array is too short. */
  public boolean isOpen(Call call) {
    return fault == Fault.SHORT && argument.bound.holds(call);
  }

  static Verdict ofScalars(Call call) {
    for (Argument argument : call.routine.arguments) {
      if (argument.isScalar() && !allowsScalar(call, argument)) {
        return new Verdict(argument, Fault.SCALAR);
      }
    }
    return null;
  }

  static boolean allowsScalar(Call call, Argument argument) {
    boolean read = argument.isInput(call) && argument.referenced.holds(call);
    if (!read || argument.kind == Kind.LENGTH && call.isQuery()) {
      return true;
    }
    int letter = (int) call.scalars[argument.index];
    if (argument.letters != null && argument.letters.indexOf(letter) < 0) {
      return false;
    }
    // An unreadable array is reported as that array's fault.
    return obeysRules(call, argument, true);
  }

  static boolean allowsContents(Call call, Argument array) {
    if (array.rules.isEmpty() || call.isQuery() || call.isEmpty()) {
      return true;
    }
    return !array.referenced.holds(call) || !array.isInput(call) || obeysRules(call, array, false);
  }

  private static boolean obeysRules(Call call, Argument argument, boolean ifUnreadable) {
    for (Rule rule : argument.rules) {
      try {
        boolean waived = rule.readsArrays && (call.isQuery() || call.isEmpty());
        if (!waived && !rule.allows(call)) {
          return false;
        }
      } catch (Unreadable e) {
        if (!ifUnreadable) {
          return false;
        }
      }
    }
    return true;
  }

  private static Fault extentFault(Call call, Argument array) {
    long extent;
    try {
      extent = call.region(array).extent();
    } catch (Unreadable e) {
      return Fault.SHORT;
    }
    Operand operand = call.operands[array.index];
    if (extent <= 0) {
      return null;
    } else if (operand.data == null) {
      return Fault.NULL;
    }
    return operand.offset < 0 || operand.offset + extent > operand.data.length ? Fault.SHORT : null;
  }

  @Override
  public String toString() {
    return fault + " fault in " + argument;
  }
}

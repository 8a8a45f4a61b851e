package dev.ferroblas.bytecode;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.load.Streams;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Edits a class of this file, and runs it with hooks that put their names around its texts. */
class HookEditorTest {
  private static final String TYPE = Sample.class.getName().replace('.', '/');
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final HookLink LINK = new HookLink("test");

  private static final List<Hook> HOOKS =
      Arrays.asList(
          hook("inner", "text", "", "(" + OBJECT + "JD)" + OBJECT),
          hook("outer", "text", "", "(" + OBJECT + "JD)" + OBJECT),
          hook("new", "text", "java/lang/String.<init>", "(" + OBJECT + ")" + OBJECT),
          hook("static", "apply", "java/lang/Integer.toString", "(I)" + OBJECT),
          hook(
              "interface", "apply", "java/lang/CharSequence.toString", "(" + OBJECT + ")" + OBJECT),
          hook("branching", "apply", "java/lang/String.<init>", "(" + OBJECT + ")" + OBJECT),
          hook("misfit", "text", "", "(" + OBJECT + "ID)" + OBJECT));

  /**
   * Has the instructions whose lengths vary, a lambda, and a {@code new} whose argument branches.
   */
  @SuppressWarnings("serial")
  public static final class Sample implements IntFunction<String>, Serializable {
    @Override
    public String apply(int number) {
      int sum = 0;
      switch (number) {
        case 1:
          sum += 1000;
          break;
        case 2:
          sum += 2;
          break;
        case 3:
          sum += 3;
          break;
        default:
          sum--;
      }
      switch (number) {
        case 1:
          sum++;
          break;
        case 1000:
          sum = 7;
          break;
        default:
          sum--;
      }
      IntFunction<CharSequence> same = value -> "b";
      CharSequence last = new String(number > 0 ? "c" : "d");
      return Integer.toString(sum)
          .concat(same.apply(0).toString())
          .concat(text(1L << 40, 0.5))
          .concat((String) last);
    }

    synchronized String text(long large, double small) {
      return new String(String.valueOf(Double.isFinite(large * small)));
    }
  }

  @Test
  void hooksTakeTheirPlacesAndMayShareOne() throws Exception {
    assertEquals("static(1001)interface(b)outer(inner(new(true)))c", run(true).apply(1));
  }

  @Test
  void withoutItsGateTheClassRunsItsOwnCode() throws Exception {
    IntFunction<?> edited = run(false);
    assertEquals(new Sample().apply(1000), edited.apply(1000));
    assertEquals(
        ObjectStreamClass.lookup(Sample.class).getSerialVersionUID(),
        ObjectStreamClass.lookup(edited.getClass()).getSerialVersionUID());
    assertTrue(LINK.serves(edited.getClass()));
    assertFalse(new HookLink("another version").serves(edited.getClass()));
  }

  static CallSite link(MethodType site, String names, MethodHandle original)
      throws ReflectiveOperationException {
    MethodType marking = MethodType.methodType(String.class, String.class, String.class);
    MethodHandle mark = MethodHandles.lookup().findStatic(HookEditorTest.class, "mark", marking);
    MethodHandle code = original.asType(site);
    for (String name : names.split(HookLink.SEPARATOR)) {
      code = MethodHandles.filterReturnValue(code, mark.bindTo(name));
    }
    return new ConstantCallSite(code);
  }

  static String mark(String name, String text) {
    return name + "(" + text + ")";
  }

  private static IntFunction<?> run(boolean withGate)
      throws IOException, ReflectiveOperationException {
    Loader loader = new Loader();
    if (withGate) {
      MethodType request =
          MethodType.methodType(CallSite.class, MethodType.class, String.class, MethodHandle.class);
      loader
          .define(HookLink.holderFile())
          .getField(HookLink.FIELD)
          .set(null, MethodHandles.lookup().findStatic(HookEditorTest.class, "link", request));
      loader.define(LINK.gateFile());
    }
    byte[] original = Streams.readAll(Sample.class.getResourceAsStream("/" + TYPE + ".class"));
    return (IntFunction<?>)
        loader
            .define(new HookEditor(original, HOOKS, LINK).classFile())
            .getConstructor()
            .newInstance();
  }

  private static Hook hook(String name, String method, String call, String descriptor) {
    return new Hook(name, TYPE, method, false, call, descriptor, false);
  }

  /** Its classes are verified, as Spark's are. */
  private static final class Loader extends ClassLoader {
    Class<?> define(byte[] classFile) {
      return defineClass(null, classFile, 0, classFile.length);
    }
  }
}

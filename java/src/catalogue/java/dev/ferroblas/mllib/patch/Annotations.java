package dev.ferroblas.mllib.patch;

import dev.ferroblas.bytecode.asm.ClassReader;
import dev.ferroblas.bytecode.asm.Type;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Turns the replacements' annotations into the lines of a {@link Catalogue}. */
final class Annotations {
  private static final String SPARK = "org.apache.spark.";
  private static final int CLASS_CONSTANT = 7;

  final List<String> lines = new ArrayList<>();
  final Set<String> hookedClasses = new TreeSet<>();

  /** Throws {@link IllegalArgumentException} if one is declared wrongly. */
  Annotations(List<Class<?>> replacements) throws IOException, ClassNotFoundException {
    Set<String> names = new TreeSet<>();
    for (Class<?> hooks : replacements) {
      Replaces replaces = hooks.getAnnotation(Replaces.class);
      require(names.add(replaces.name()), "two replacements are named " + replaces.name());
      require(names.add(hooks.getPackage().getName()), hooks + " needs a package of its own");
      require(replaces.name().matches("[a-z\\d-]+"), hooks + " needs a name like least-squares");
      require(replaces.estimators().length > 0, hooks + " names no estimator to test it by");
      Set<String> used = new TreeSet<>();
      collectUsed(Type.getInternalName(hooks), used);
      add(
          Catalogue.REPLACEMENT,
          replaces.name(),
          hooks.getName(),
          replaces.since(),
          used.stream().anyMatch(name -> name.matches("dev/ferroblas/routines/(Ml|ml/.*)")),
          Arrays.stream(replaces.estimators()).map(SPARK::concat).collect(Collectors.joining(" ")));
      addHooks(hooks);
      for (String name : used) {
        if (isReplacementCode(name)) {
          for (ReliesOn reliance : load(name).getAnnotationsByType(ReliesOn.class)) {
            add(
                Catalogue.RELIES_ON,
                internal(reliance.type()),
                String.join(" ", reliance.methods()));
          }
        }
      }
    }
  }

  static Class<?> load(String internalName) throws ClassNotFoundException {
    return Class.forName(internalName.replace('/', '.'), false, Annotations.class.getClassLoader());
  }

  private void addHooks(Class<?> hooks) {
    Method[] methods = hooks.getDeclaredMethods();
    Arrays.sort(methods, Comparator.comparing(Method::getName));
    for (Method hook : methods) {
      for (Around site : hook.getAnnotationsByType(Around.class)) {
        addHook(hook, site.type(), site.method(), site.inLambda(), "", site.optional());
      }
      for (AtCall site : hook.getAnnotationsByType(AtCall.class)) {
        int dot = site.call().lastIndexOf('.');
        String call = internal(site.call().substring(0, dot)) + site.call().substring(dot);
        addHook(hook, site.type(), site.method(), site.inLambda(), call, site.optional());
      }
    }
  }

  private void addHook(
      Method hook, String type, String method, boolean inLambda, String call, boolean optional) {
    Type[] taken = Type.getArgumentTypes(hook);
    require(
        Modifier.isStatic(hook.getModifiers())
            && taken.length > 0
            && hook.getParameterTypes()[0] == MethodHandle.class,
        hook + " must be static, and take the original code first");
    require(
        Arrays.stream(hook.getDeclaringClass().getDeclaredMethods())
            .allMatch(other -> other.equals(hook) || !other.getName().equals(hook.getName())),
        hook + " must have a name of its own");
    Type[] passed = Arrays.copyOfRange(taken, 1, taken.length);
    String descriptor = Type.getMethodDescriptor(Type.getReturnType(hook), passed);
    hookedClasses.add(internal(type));
    add(
        Catalogue.HOOK,
        hook.getName(),
        internal(type),
        method,
        inLambda,
        call,
        descriptor,
        optional);
  }

  /** Follows the references between our classes, as far as they are replacements' code. */
  private static void collectUsed(String name, Set<String> used) throws IOException {
    if (!used.add(name) || !isReplacementCode(name)) {
      return;
    }
    try (InputStream classFile = Annotations.class.getResourceAsStream("/" + name + ".class")) {
      ClassReader reader = new ClassReader(classFile);
      char[] buffer = new char[reader.getMaxStringLength()];
      for (int index = 1; index < reader.getItemCount(); index++) {
        int at = reader.getItem(index);
        if (at > 0 && reader.readByte(at - 1) == CLASS_CONSTANT) {
          collectUsed(reader.readUTF8(at, buffer), used);
        }
      }
    }
  }

  private static boolean isReplacementCode(String name) {
    return name.startsWith("dev/ferroblas/mllib/") && !name.matches(".*/patch/[A-Za-z]+");
  }

  private static String internal(String type) {
    return (type.matches("(breeze|scala|org)\\..*") ? type : SPARK + type).replace('.', '/');
  }

  private void add(Object... words) {
    lines.add(Arrays.stream(words).map(String::valueOf).collect(Collectors.joining("\t")));
  }

  private static void require(boolean condition, String fault) {
    if (!condition) {
      throw new IllegalArgumentException(fault);
    }
  }
}

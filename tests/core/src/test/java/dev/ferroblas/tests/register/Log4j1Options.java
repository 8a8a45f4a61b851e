package dev.ferroblas.tests.register;

import java.beans.IntrospectionException;
import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.net.MalformedURLException;
import java.net.URLClassLoader;

/**
 * A program that prints the options of an appender and a layout, which it finds as Log4j 1.2 does.
 * Its argument is the class path of a child loader that has Log4j.
 */
final class Log4j1Options {
  private Log4j1Options() {}

  public static void main(String[] args)
      throws MalformedURLException, ClassNotFoundException, IntrospectionException {
    ClassLoader loader = new URLClassLoader(Choices.urls(args[0]));
    for (String name : new String[] {"ConsoleAppender", "PatternLayout"}) {
      Class<?> bean = loader.loadClass("org.apache.log4j." + name);
      for (PropertyDescriptor option : Introspector.getBeanInfo(bean).getPropertyDescriptors()) {
        System.out.println(option.getName() + " " + option.getWriteMethod());
      }
    }
  }
}

package org.apache.log4j;

/** The same trigger, for a configuration in which only a layout has options. */
public final class LayoutBeanInfo extends AppenderSkeletonBeanInfo {}

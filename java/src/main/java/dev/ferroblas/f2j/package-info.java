/**
 * netlib's F2J code, LAPACK and ARPACK translated to Java, made safe to call.
 *
 * <p>As published it ends the process on an illegal argument and keeps Fortran's saved variables in
 * static fields. So it runs here in private class loaders that mend each class as they define it:
 * one shared loader for routines that finish in a call, and one for each solve that spans many.
 */
package dev.ferroblas.f2j;

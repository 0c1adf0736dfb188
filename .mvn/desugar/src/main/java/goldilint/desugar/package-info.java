/**
 * Does at build time what Java would do at the start of every run: it writes a class for each lambda, and the {@code
 * equals} and {@code hashCode} of each record. R8 and ProGuard do the same, but R8 is not on Maven Central, and ProGuard
 * does it only for class files up to Java 11.
 */
@NullMarked
package goldilint.desugar;

import org.jspecify.annotations.NullMarked;

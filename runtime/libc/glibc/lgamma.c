/* Apart from the other maths, since signgam is in the host's libm, which a
 * program need not link. */
#include "runtime/domain/domain.h"

#include <math.h>

HIVE_IMPORT(signgam);

#define SIGN (HIVE_FOR_SANDBOX ? &(int){0} : &host_signgam)

double lgamma(double x) { return lgamma_r(x, SIGN); }
float lgammaf(float x) { return lgammaf_r(x, SIGN); }
long double lgammal(long double x) { return lgammal_r(x, SIGN); }

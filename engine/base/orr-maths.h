#pragma once

/* The C library's transcendental functions differ in their last bit from one processor to another. These do
 * not, so whatever feeds a run uses them. sqrt(), fmod() and rounding are exact everywhere. */

double orr_sin (double radians);
double orr_cos (double radians);
double orr_tan (double radians);
double orr_asin (double x);
double orr_acos (double x);
double orr_atan (double x);
double orr_atan2 (double y, double x);
double orr_tanh (double x);
double orr_exp (double x);
double orr_log (double x);
double orr_log10 (double x);
double orr_log_gamma (double x);
double orr_pow (double x, double y);
double orr_cbrt (double x);

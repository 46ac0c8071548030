#pragma once

/* The rules' functions of whole numbers. Each takes its arguments in an array, and gives NaN outside its
 * domain. */

double orr_rule_is_prime (const double *x);
double orr_rule_next_prime (const double *x);
double orr_rule_nth_prime (const double *x);
double orr_rule_factorial (const double *x);
double orr_rule_combinations (const double *x);
double orr_rule_gcd (const double *x);
double orr_rule_lcm (const double *x);

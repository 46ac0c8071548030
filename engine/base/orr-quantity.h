#pragma once

#include <glib.h>

/* Numbers as people type them: "25 cm", "1 ft 6 in", "pi/2 rad", "(3 + 4) * 0,5". */

/* Turns a number x into x * factor + offset. With a factor of 0 it is a plain value. */
typedef struct
{
  double factor, offset;
} OrrAdjustment;

/* Gives the value in @unit, which is "m", "°", "s", another that only its own name stands for, or NULL. The
 * text may start with +=, -=, *= or /= to work on the number that was there. */
gboolean orr_quantity_parse (const char *text, const char *unit, OrrAdjustment *out, GError **error);

/* Without the stray last digits of binary arithmetic. */
double orr_adjustment_apply (OrrAdjustment self, double number);

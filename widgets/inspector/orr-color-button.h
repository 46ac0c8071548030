#pragma once

#include "orr-ui.h"

/* Offers the colour-blind-safe colours at one click, and any other at two. Its signal "chosen" carries an
 * OrrColor, which is 0 for automatic. */
#define ORR_TYPE_COLOR_BUTTON (orr_color_button_get_type ())
G_DECLARE_FINAL_TYPE (OrrColorButton, orr_color_button, ORR, COLOR_BUTTON, AdwBin)

/* @unset is its label for a colour of 0. */
void orr_color_button_set_color (OrrColorButton *self, OrrColor color, const char *unset);

#pragma once

#include "orr-window.h"

/* Puts two empty windows side by side in a throwaway world of @city, or for NULL of the example, with a car
 * for one and a helicopter for the other. */
void orr_demo_start (OrrWindow *left, OrrWindow *right, const char *city);

#pragma once

#include "orr-window.h"

void orr_window_init_cities (OrrWindow *self);

/* Reads a CityGML file, and adds it to the open scene. */
void orr_window_add_city (OrrWindow *self, const char *path);

#pragma once

#include <gtk/gtk.h>

/* A GtkGLArea that is also quick where GTK draws with Cairo. A handler of "render" must return FALSE. */
#define ORR_TYPE_GL_AREA (orr_gl_area_get_type ())
G_DECLARE_FINAL_TYPE (OrrGlArea, orr_gl_area, ORR, GL_AREA, GtkGLArea)

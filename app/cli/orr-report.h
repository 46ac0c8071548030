#pragma once

#include <glib.h>

/* Results are UTF-8, whatever the locale. Takes @text, and returns the exit status of success. */
int orr_print (GString *text);

/* JSON, or the same keys a line each. */
typedef struct
{
  GString *text;
  gboolean json;
  int key_width; /* if a key is longer than usual */
} OrrReport;

void orr_report_add_raw (OrrReport *self, const char *key, const char *value);
void orr_report_add_number (OrrReport *self, const char *key, double number);
/* @value may be NULL. */
void orr_report_add_text (OrrReport *self, const char *key, const char *value);
void orr_report_add_paths (OrrReport *self, const char *key, const GPtrArray *paths);

/* Like orr_print(). */
int orr_report_print (OrrReport *self);

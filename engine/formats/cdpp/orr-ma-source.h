#pragma once

#include "base/orr-span.h"

/* Rules or a macro as their author typed them, and where in its file each stretch comes from. */
typedef struct
{
  char *file;
  GString *text;
  GArray *marks;
} OrrMaSource;

OrrMaSource *orr_ma_source_new (const char *file);
OrrMaSource *orr_ma_source_ref (OrrMaSource *self);
void orr_ma_source_unref (OrrMaSource *self);

/* @text lies within one line, and starts at that place. Blank lines at the start are left out. */
void orr_ma_source_append (OrrMaSource *self, OrrSpan text, guint line, guint column);
void orr_ma_source_end_line (OrrMaSource *self);

/* Drops the blanks at the end. */
void orr_ma_source_finish (OrrMaSource *self);

/* Where the byte at @offset is in the file, from 1. */
void orr_ma_source_locate (const OrrMaSource *self, gsize offset, guint *line, guint *column);

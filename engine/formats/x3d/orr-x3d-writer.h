#pragma once

#include "base/orr-color.h"
#include "base/orr-job.h"
#include "geometry/orr-vec.h"

/* X3D's XML encoding, streamed to a file. After a failure or a cancel it writes nothing more, and committing
 * says why. */
typedef struct _OrrX3dWriter OrrX3dWriter;

/* Significant ones: as many as a float holds, and as tell the 256 levels of a colour apart. */
#define ORR_X3D_DIGITS 7
#define ORR_X3D_COLOR_DIGITS 3

OrrX3dWriter *orr_x3d_writer_new (const char *path, OrrJob *job, GError **error);
gboolean orr_x3d_writer_has_stopped (const OrrX3dWriter *self);
gboolean orr_x3d_writer_commit (OrrX3dWriter *self, GError **error);
void orr_x3d_writer_free (OrrX3dWriter *self);

/* A tag is started, given attributes, and ended: as empty, or as open until it is closed. */
void orr_x3d_start_tag (OrrX3dWriter *self, const char *name);
void orr_x3d_end_empty (OrrX3dWriter *self);

void orr_x3d_end_open (OrrX3dWriter *self);
void orr_x3d_close_tag (OrrX3dWriter *self, const char *name);

/* These start it and end it. */
void orr_x3d_open_tag (OrrX3dWriter *self, const char *name_and_attributes);
void orr_x3d_empty_tag (OrrX3dWriter *self, const char *name_and_attributes);

/* Writes <@tag USE/> if the name, which starts with an underscore, is known. Otherwise starts <@tag DEF, and
 * returns TRUE for the rest to be written. */
gboolean orr_x3d_define (OrrX3dWriter *self, const char *tag, const char *name_format, ...)
    G_GNUC_PRINTF (3, 4);

/* A name for DEF that is like @name, has not been given before, and starts with a letter. */
char *orr_x3d_make_identifier (OrrX3dWriter *self, const char *name);

/* Attributes. A string is an MFString, which has one for each line of @text. */
void orr_x3d_write_text (OrrX3dWriter *self, const char *name, const char *text);
void orr_x3d_write_string (OrrX3dWriter *self, const char *name, const char *text);
void orr_x3d_write_number (OrrX3dWriter *self, const char *name, double number);
void orr_x3d_write_numbers (OrrX3dWriter *self, const char *name, const double *numbers, guint count);
void orr_x3d_write_vector (OrrX3dWriter *self, const char *name, OrrVec v);
void orr_x3d_write_color (OrrX3dWriter *self, const char *name, OrrColor color);
void orr_x3d_write_rotation (OrrX3dWriter *self, const char *name, OrrQuat q);

/* An attribute of any length. Numbers may have up to nine digits. */
void orr_x3d_start_list (OrrX3dWriter *self, const char *name);
void orr_x3d_add_integer (OrrX3dWriter *self, gint64 number);
void orr_x3d_add_numbers (OrrX3dWriter *self, const double *numbers, guint count, int digits);
void orr_x3d_add_vector (OrrX3dWriter *self, OrrVec v);
void orr_x3d_add_color (OrrX3dWriter *self, OrrColor color);
void orr_x3d_add_rotation (OrrX3dWriter *self, OrrQuat q);
void orr_x3d_end_list (OrrX3dWriter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrX3dWriter, orr_x3d_writer_free)

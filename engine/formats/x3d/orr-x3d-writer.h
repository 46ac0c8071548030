#pragma once

#include "formats/x3d/orr-x3d.h"

/* What the files of the exporter share. */
typedef struct
{
  const OrrFrame *frame;
  OrrView view;
  GString *out;
  int depth;
  GHashTable *defined; /* the names given to DEF */
  GHashTable *images;  /* a number for each OrrImage that is written */
  GArray **solids;     /* for each actor, and last for those of none; NULL for none */
  GArray *cards;       /* those that are placed */
} OrrX3dWriter;

/* A tag is started, given attributes, and ended: as empty, or as open until it is closed. */
void orr_x3d_start_tag (OrrX3dWriter *self, const char *name);
void orr_x3d_end_empty (OrrX3dWriter *self);
void orr_x3d_end_open (OrrX3dWriter *self);
void orr_x3d_close_tag (OrrX3dWriter *self, const char *name);

/* These start it and end it. */
void orr_x3d_open_tag (OrrX3dWriter *self, const char *name_and_attributes);
void orr_x3d_empty_tag (OrrX3dWriter *self, const char *name_and_attributes);

void orr_x3d_start_transform (OrrX3dWriter *self, OrrPose pose);

/* Writes <@tag USE/> if @name is known. Otherwise starts <@tag DEF, and returns TRUE for the rest to be
 * written. */
gboolean orr_x3d_define (OrrX3dWriter *self, const char *tag, const char *name);

/* Attributes. */
void orr_x3d_write_numbers (OrrX3dWriter *self, const char *name, const double *numbers, guint count);
void orr_x3d_write_vector (OrrX3dWriter *self, const char *name, OrrVec v);
void orr_x3d_write_color (OrrX3dWriter *self, const char *name, OrrColor color, double strength);
void orr_x3d_write_rotation (OrrX3dWriter *self, const char *name, OrrQuat q);

void orr_x3d_append_number (GString *out, double number, gboolean is_first);

/* Appends @text to an MFString, a string for each line. */
void orr_x3d_append_strings (GString *list, const char *text);

/* @glow is the share of @color that needs no light. */
void orr_x3d_write_material (OrrX3dWriter *self, OrrColor color, double glow);

/* One of the stage's meshes, in the unit cube and the colour of @instance. */
void orr_x3d_write_shapes (OrrX3dWriter *self, guint index, const OrrInstance *instance);

/* The picture of a large cell space, in the frame of that space; nothing for any other actor. */
void orr_x3d_write_cells (OrrX3dWriter *self, guint32 index);

/* Labels and legends. */
void orr_x3d_write_cards (OrrX3dWriter *self, const OrrCamera *camera);

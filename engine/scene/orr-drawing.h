#pragma once

#include "scene/orr-frame.h"

typedef struct
{
  OrrInstance instance;
  guint32 mesh;
} OrrPiece;

/* How long a drawing stays true, edits aside. */
typedef enum
{
  ORR_LASTS_NO_LONGER,
  ORR_LASTS_FOR_VERSION, /* of the frame */
  ORR_LASTS_FOR_STATE,
  ORR_LASTS_FOR_EVER
} OrrTenure;

/* All that one actor or cable draws, in one block of memory: its pieces, its labels, and their texts. */
typedef struct
{
  guint64 version; /* of the frame, when it was drawn */
  gsize room;
  guint32 n_pieces, n_labels;
  guint32 state;
  guint8 tenure;
  guint8 is_counted; /* it is of a model that has a shape, and that a run has made if it must */
  guint8 is_space;   /* it is of cells that are shown */
  OrrPiece pieces[];
} OrrDrawing;

/* The drawing that is being made. */
typedef struct _OrrEasel
{
  OrrPiece *pieces;
  guint n_pieces, room;
  GArray *labels; /* OrrLabel, whose texts are in turn in the next */
  GString *texts;
} OrrEasel;

OrrEasel *orr_easel_new (void);
void orr_easel_free (OrrEasel *self);

static inline void
orr_easel_add (OrrEasel *self, guint mesh, OrrInstance instance)
{
  if (self->n_pieces == self->room)
    self->pieces = g_renew (OrrPiece, self->pieces, self->room = 2 * self->room + 16);
  self->pieces[self->n_pieces++] = (OrrPiece){ instance, mesh };
}

/* Copies the label's texts. */
void orr_easel_add_label (OrrEasel *self, OrrLabel label);

/* Moves all that is on it into a drawing, which takes the place of @old unless that is NULL. Free it with
 * g_free(). */
OrrDrawing *orr_easel_take (OrrEasel *self, OrrDrawing *old);

static inline OrrLabel *
orr_drawing_get_labels (const OrrDrawing *self)
{
  return (OrrLabel *) (self->pieces + self->n_pieces);
}

/* These are boxes in the world. What is not finite is left out of them. */
OrrBox orr_drawing_measure (const OrrDrawing *self);
OrrBox orr_instance_measure (const OrrInstance *self);

static inline OrrBox
orr_label_measure (const OrrLabel *self)
{
  return (OrrBox){ orr_vec_sub (self->position, self->reach), orr_vec_add (self->position, self->reach) };
}

static inline OrrBox
orr_box_pad (OrrBox box, double margin)
{
  OrrVec all = { margin, margin, margin };

  return (OrrBox){ orr_vec_sub (box.min, all), orr_vec_add (box.max, all) };
}

/* An empty one is not. */
static inline gboolean
orr_box_is_bounded (OrrBox box)
{
  return isfinite (box.min.x + box.min.y + box.min.z + box.max.x + box.max.y + box.max.z);
}

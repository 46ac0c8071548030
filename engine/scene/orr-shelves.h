#pragma once

#include "scene/orr-frame.h"

/* Who owns which of a frame's labels and instances, so that one actor's can be replaced among any number.
 *
 * A shelf is an array: 0 holds the labels, and the others the batches. Owned items come first in it. The
 * rest, of wires and cells, are only ever dropped together, and so need no records. */
typedef struct _OrrShelves OrrShelves;

typedef struct
{
  guint32 shelf, index;
  guint32 next; /* of the same owner, or ORR_NONE */
} OrrPiece;

typedef struct
{
  GArray *items;
  GArray *pieces; /* guint32: for each owned item, its piece */
} OrrShelf;

struct _OrrShelves
{
  guint32 owner;   /* of what is being added, or ORR_NONE */
  GArray *shelves; /* OrrShelf */
  GArray *pieces;  /* OrrPiece */
  GArray *firsts;  /* guint32: for each actor, its first piece or ORR_NONE */
  guint32 first_free;
};

OrrShelves *orr_shelves_new (void);
void orr_shelves_free (OrrShelves *self);

/* Takes @items. */
void orr_shelves_add (OrrShelves *self, GArray *items);
void orr_shelves_make_room (OrrShelves *self, guint n_actors);

/* Gives the last item of @shelf to the owner. */
void orr_shelves_claim (OrrShelves *self, guint shelf);

/* Removes the items of @actor, or for ORR_NONE those that have no owner. */
void orr_shelves_drop (OrrShelves *self, guint32 actor);
void orr_shelves_drop_all (OrrShelves *self);

static inline OrrShelf *
orr_shelves_get (const OrrShelves *self, guint shelf)
{
  return &g_array_index (self->shelves, OrrShelf, shelf);
}

/* NULL for ORR_NONE. */
static inline OrrPiece *
orr_shelves_get_piece (const OrrShelves *self, guint32 piece)
{
  return piece != ORR_NONE ? &g_array_index (self->pieces, OrrPiece, piece) : NULL;
}

static inline OrrPiece *
orr_shelves_get_first (const OrrShelves *self, guint32 actor)
{
  return orr_shelves_get_piece (self, g_array_index (self->firsts, guint32, actor));
}

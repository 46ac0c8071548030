#include "scene/orr-shelves.h"

#include "base/orr-array.h"

static void
shelf_clear (gpointer data)
{
  g_array_unref (((OrrShelf *) data)->items);
  g_array_unref (((OrrShelf *) data)->pieces);
}

OrrShelves *
orr_shelves_new (void)
{
  OrrShelves *self = g_new (OrrShelves, 1);

  *self = (OrrShelves){ ORR_NONE, orr_array_new (sizeof (OrrShelf), shelf_clear),
                        orr_array_new (sizeof (OrrPiece), NULL), orr_array_new (sizeof (guint32), NULL),
                        ORR_NONE };
  return self;
}

void
orr_shelves_free (OrrShelves *self)
{
  g_array_unref (self->shelves);
  g_array_unref (self->pieces);
  g_array_unref (self->firsts);
  g_free (self);
}

void
orr_shelves_add (OrrShelves *self, GArray *items)
{
  g_array_append_vals (self->shelves, &(OrrShelf){ items, orr_array_new (sizeof (guint32), NULL) }, 1);
}

void
orr_shelves_make_room (OrrShelves *self, guint n_actors)
{
  guint known = self->firsts->len;

  g_array_set_size (self->firsts, n_actors);
  for (guint i = known; i < n_actors; i++)
    g_array_index (self->firsts, guint32, i) = ORR_NONE;
}

static void
swap (GArray *items, gsize a, gsize b)
{
  char spare[MAX (sizeof (OrrInstance), sizeof (OrrLabel))];
  gsize size = g_array_get_element_size (items);

  if (a == b)
    return;
  memcpy (spare, items->data + a * size, size);
  memcpy (items->data + a * size, items->data + b * size, size);
  memcpy (items->data + b * size, spare, size);
}

void
orr_shelves_claim (OrrShelves *self, guint number)
{
  OrrShelf *shelf = orr_shelves_get (self, number);
  guint32 *first = &g_array_index (self->firsts, guint32, self->owner);
  OrrPiece piece = { number, shelf->pieces->len, *first };

  if (self->first_free == ORR_NONE)
    *first = g_array_append_val (self->pieces, piece)->len - 1;
  else
    {
      *first = self->first_free;
      self->first_free = orr_shelves_get_piece (self, *first)->next;
      *orr_shelves_get_piece (self, *first) = piece;
    }
  swap (shelf->items, piece.index, shelf->items->len - 1);
  g_array_append_val (shelf->pieces, *first);
}

/* The last owned item takes its place, and the last of all takes that one's. */
static void
drop_piece (OrrShelves *self, const OrrPiece *piece)
{
  OrrShelf *shelf = orr_shelves_get (self, piece->shelf);
  guint last = shelf->pieces->len - 1;

  swap (shelf->items, piece->index, last);
  g_array_remove_index_fast (shelf->items, last);
  orr_shelves_get_piece (self, g_array_index (shelf->pieces, guint32, last))->index = piece->index;
  g_array_remove_index_fast (shelf->pieces, piece->index);
}

void
orr_shelves_drop (OrrShelves *self, guint32 actor)
{
  for (guint i = 0; actor == ORR_NONE && i < self->shelves->len; i++)
    g_array_set_size (orr_shelves_get (self, i)->items, orr_shelves_get (self, i)->pieces->len);
  for (OrrPiece *piece; actor != ORR_NONE && (piece = orr_shelves_get_first (self, actor));)
    {
      guint32 freed = g_array_index (self->firsts, guint32, actor);

      drop_piece (self, piece);
      g_array_index (self->firsts, guint32, actor) = piece->next;
      piece->next = self->first_free;
      self->first_free = freed;
    }
}

void
orr_shelves_drop_all (OrrShelves *self)
{
  guint n_actors = self->firsts->len;

  for (guint i = 0; i < self->shelves->len; i++)
    g_array_set_size (orr_shelves_get (self, i)->pieces, 0);
  orr_shelves_drop (self, ORR_NONE);
  g_array_set_size (self->pieces, 0);
  g_array_set_size (self->firsts, 0);
  orr_shelves_make_room (self, n_actors);
  self->first_free = ORR_NONE;
}

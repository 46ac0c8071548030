#include "scene/orr-berth.h"

#include "base/orr-array.h"

#define FOR_GOOD G_MAXUINT32
#define LEAST_PAGE 8
#define BUSY 32

/* Stays are in order of arrival, in pages. No stay lasts beyond its page: those of the guests that are still
 * there are cut in two when it ends. */
typedef struct
{
  guint32 actor;
  OrrRow from, until; /* the rows that brought it and took it away */
  guint32 page;       /* its first stay */
} Stay;

OrrBerth *
orr_berth_new (void)
{
  OrrBerth *self = g_new (OrrBerth, 1);

  *self = (OrrBerth){ ORR_BOX_EMPTY, .stays = orr_array_new (sizeof (Stay), NULL) };
  return self;
}

void
orr_berth_free (OrrBerth *self)
{
  if (self)
    g_array_unref (self->stays);
  g_free (self);
}

static Stay *
get_stay (const OrrBerth *self, guint index)
{
  return &g_array_index (self->stays, Stay, index);
}

static void
add_stay (OrrBerth *self, guint32 actor, OrrRow row, guint32 page, guint32 *tickets)
{
  tickets[actor] = self->stays->len;
  g_array_append_vals (self->stays, &(Stay){ actor, row, FOR_GOOD, page }, 1);
}

void
orr_berth_admit (OrrBerth *self, guint32 actor, OrrRow row, guint32 *tickets)
{
  guint32 end = self->stays->len;
  guint32 page = end > 0 ? get_stay (self, end - 1)->page : 0;
  gboolean is_full = end - page >= 2 * self->n_present + LEAST_PAGE;

  for (guint32 i = page; is_full && i < end; i++)
    if (get_stay (self, i)->until == FOR_GOOD)
      {
        get_stay (self, i)->until = row;
        add_stay (self, get_stay (self, i)->actor, row, end, tickets);
      }
  add_stay (self, actor, row, is_full ? end : page, tickets);
  self->is_busy |= ++self->n_present >= BUSY;
}

void
orr_berth_dismiss (OrrBerth *self, guint32 actor, OrrRow row, const guint32 *tickets)
{
  get_stay (self, tickets[actor])->until = row;
  self->n_present--;
}

void
orr_berth_visit (const OrrBerth *self, OrrRow n_rows, OrrGuestFunc func, gpointer data)
{
  guint end;

  ORR_PARTITION (end, self->stays->len, get_stay (self, end)->from < n_rows);
  for (guint i = end > 0 ? get_stay (self, end - 1)->page : 0; i < end; i++)
    if (get_stay (self, i)->until >= n_rows)
      func (get_stay (self, i)->actor, data);
}

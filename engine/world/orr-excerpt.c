#include "world/orr-excerpt.h"

#include "world/orr-store-private.h"

/* Pages of revisions start small, since one revision can hold thousands of changes. */
#define FIRST_PAGE 8
#define LARGEST_PAGE 4096
#define CHANGES_PER_PAGE 8000

void
orr_excerpt_free (OrrExcerpt *self)
{
  g_clear_pointer (&self->difference, orr_facts_free);
  g_ptr_array_unref (self->pages);
  g_free (self);
}

/* Thinning may have removed that very revision. */
static gboolean
read_time (OrrStore *store, gint64 revision, OrrTime *time, GError **error)
{
  return orr_store_ask (store, "SELECT time FROM revision WHERE number <= $1 ORDER BY number DESC LIMIT 1",
                        ORR_SQL_VALUES (ORR_SQL_INT (revision)), orr_sql_take_integer, time, error);
}

/* How many revisions to ask for, after @size of them gave @page. */
static gint64
resize (gint64 size, const OrrRevisions *page)
{
  return CLAMP (size * CHANGES_PER_PAGE / (page->changes->items->len + 1), 1, MIN (2 * size, LARGEST_PAGE));
}

static gboolean
read_forward (OrrExcerpt *self, OrrStore *store, const OrrExcerptRequest *request, gint64 after,
              GError **error)
{
  guint surplus = 0;

  self->until = -1;
  for (gint64 size = FIRST_PAGE;
       after < request->revision && (self->until < request->until || surplus < request->margin);)
    {
      OrrRevisions *page =
          orr_store_read_revisions (store, after, 0, MIN (after + size, request->revision), error);

      if (!page)
        return FALSE;
      g_ptr_array_add (self->pages, page);
      if (page->revisions->len > 0)
        self->until = g_array_index (page->revisions, OrrRevision, page->revisions->len - 1).time -
                      ORR_READING_SLACK - 1;
      if (self->until >= request->until)
        surplus += page->changes->items->len;
      after += size;
      size = resize (size, page);
    }
  self->is_last = after >= request->revision;
  self->until = MAX (self->until, request->until);
  return TRUE;
}

/* Moves *@base back, as far as @first at most. */
static gboolean
read_backward (OrrExcerpt *self, OrrStore *store, guint margin, gint64 first, gint64 *base, GError **error)
{
  guint count = 0;

  for (gint64 size = FIRST_PAGE; *base > first && count < margin;)
    {
      gint64 after = MAX (*base - size, first);
      OrrRevisions *page = orr_store_read_revisions (store, after, 0, *base, error);

      if (!page)
        return FALSE;
      g_ptr_array_insert (self->pages, 0, page);
      count += page->changes->items->len;
      *base = after;
      size = resize (size, page);
    }
  return TRUE;
}

OrrExcerpt *
orr_excerpt_read (OrrStore *store, const OrrExcerptRequest *request, GError **error)
{
  g_autoptr (OrrExcerpt) self = g_new0 (OrrExcerpt, 1);
  g_autoptr (OrrSnapshot) world = orr_store_read (store, 0, ORR_SCOPE_NOTHING, error);
  gint64 base = world ? orr_store_find_revision (store, request->from, error) : -1;
  gint64 first = world ? CLAMP (world->origin, 1, request->revision) : 0;

  self->pages = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_revisions_free);
  if (base < 0)
    return NULL;
  base = CLAMP (base, first, request->revision);
  if (!read_forward (self, store, request, base, error) ||
      !read_backward (self, store, request->margin, first, &base, error) ||
      !read_time (store, first, &self->beginning, error) || !read_time (store, base, &self->from, error) ||
      !(self->difference = orr_store_read_difference (store, request->revision, base, error)))
    return NULL;
  self->until = MAX (self->until, self->from);
  return g_steal_pointer (&self);
}

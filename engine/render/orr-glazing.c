#include "render/orr-glazing.h"

#include "base/orr-array.h"
#include "base/orr-sort.h"
#include "render/orr-footprint.h"
#include "scene/orr-depth-order.h"

/* A shape that can hide itself has its triangles sorted, which takes a call of its own. One that is narrower
 * than this many pixels, or past the budget, shows its back and then its front. */
#define MIN_SORTED_WIDTH 48
#define MIN_SORTED_PAINTED_WIDTH 16 /* the order shows more where the colours differ */
#define MAX_SORTED_TRIANGLES 400000
#define COST_OF_CALL 4000 /* in triangles */

/* The picture is cut into so many tiles each way, to tell which panes may overlap. */
#define N_TILES 128

/* A pane, before it is put in order. */
typedef struct
{
  OrrInstance instance; /* first, so that a sorted pane leads back here */
  guint mesh, level;
  guint32 slot;
  guint8 left, top, right, bottom; /* tiles, inclusive */
  float width;                     /* in pixels */
} Glass;

typedef struct
{
  OrrLot lot;
  const Glass *sorted; /* the one whose triangles are sorted, or NULL */
} Layer;

/* A pane's place among the layers. */
typedef struct
{
  guint layer;
  guint32 entry;
} Seat;

struct _OrrGlazing
{
  OrrMeshCache *cache;
  OrrInstanceStore *store;
  GArray *glass, *panes, *layers, *seats;
  guint budget;                   /* of triangles to sort */
  guint32 tops[N_TILES][N_TILES]; /* how many layers it takes to have drawn all that is in each tile */
};

OrrGlazing *
orr_glazing_new (OrrMeshCache *cache, OrrInstanceStore *store)
{
  OrrGlazing *self = g_new0 (OrrGlazing, 1);

  self->cache = cache;
  self->store = store;
  self->glass = orr_array_new (sizeof (Glass), NULL);
  self->panes = orr_array_new (sizeof (OrrPane), NULL);
  self->layers = orr_array_new (sizeof (Layer), NULL);
  self->seats = orr_array_new (sizeof (Seat), NULL);
  return self;
}

void
orr_glazing_free (OrrGlazing *self)
{
  g_array_unref (self->glass);
  g_array_unref (self->panes);
  g_array_unref (self->layers);
  g_array_unref (self->seats);
  g_free (self);
}

void
orr_glazing_begin (OrrGlazing *self)
{
  g_array_set_size (self->glass, 0);
  g_array_set_size (self->panes, 0);
  g_array_set_size (self->layers, 0);
  g_array_set_size (self->seats, 0);
  self->budget = MAX_SORTED_TRIANGLES;
}

static guint8
find_tile (double pixel, double size)
{
  return (guint8) CLAMP (pixel / size * N_TILES, 0, N_TILES - 1);
}

/* Order and budget depend on the other panes, so those that a looser method of culling lets through must not
 * count. */
void
orr_glazing_add (OrrGlazing *self, const OrrPass *pass, const OrrInstance *instance, guint mesh, guint level)
{
  const double slack = 0.05; /* pixels, for the rounding of vertices */
  const OrrView *view = &pass->view;
  OrrBox seen = orr_footprint_measure (view, instance);
  OrrVec size = orr_box_get_size (seen);

  if (!orr_box_is_empty (seen))
    g_array_append_vals (
        self->glass,
        &(Glass){ *instance, mesh, level, orr_instance_store_put (self->store, instance),
                  find_tile (seen.min.x - slack, view->width), find_tile (seen.min.y - slack, view->height),
                  find_tile (seen.max.x + slack, view->width), find_tile (seen.max.y + slack, view->height),
                  (float) MAX (size.x, size.y) },
        1);
}

/* The point that all lines of sight come from. */
static OrrVec
find_eye (const OrrPass *pass)
{
  return orr_vec_madd (pass->view.eye, pass->view.forward,
                       pass->view.orthographic ? -1e4 * pass->view.distance : 0);
}

static const OrrMesh *
get_mesh (const OrrGlazing *self, const OrrPass *pass, const OrrLot *lot)
{
  return orr_mesh_cache_get (self->cache, pass->frame->stage->meshes, lot->mesh)->levels[lot->level].mesh;
}

static guint32
find_top (const OrrGlazing *self, const Glass *glass)
{
  guint32 top = 0;

  for (guint y = glass->top; y <= glass->bottom; y++)
    for (guint x = glass->left; x <= glass->right; x++)
      top = MAX (top, self->tops[y][x]);
  return top;
}

static void
raise_top (OrrGlazing *self, const Glass *glass, guint32 top)
{
  for (guint y = glass->top; y <= glass->bottom; y++)
    for (guint x = glass->left; x <= glass->right; x++)
      self->tops[y][x] = top;
}

static gboolean
can_join (const Layer *layer, const Layer *other)
{
  return !layer->sorted && !other->sorted && layer->lot.mesh == other->lot.mesh &&
         layer->lot.level == other->lot.level && layer->lot.parts == other->lot.parts;
}

/* The first layer like @wanted from @first on, which is added if there is none. */
static guint
find_layer (OrrGlazing *self, const Layer *wanted, guint first)
{
  for (guint i = first; i < self->layers->len; i++)
    if (can_join (&g_array_index (self->layers, Layer, i), wanted))
      return i;
  return g_array_append_vals (self->layers, wanted, 1)->len - 1;
}

static gboolean
afford_sorting (OrrGlazing *self, const Glass *glass, const OrrMesh *mesh, OrrParts parts)
{
  guint cost;

  if (mesh->flags & ORR_MESH_IS_CONVEX ||
      glass->width < (mesh->flags & ORR_MESH_IS_PAINTED ? MIN_SORTED_PAINTED_WIDTH : MIN_SORTED_WIDTH))
    return FALSE;
  cost = orr_parts_count_triangles (parts, mesh) + COST_OF_CALL;
  if (cost > self->budget)
    return FALSE;
  self->budget -= cost;
  return TRUE;
}

static void
add_seat (OrrGlazing *self, guint layer, guint32 entry)
{
  g_array_append_vals (self->seats, &(Seat){ layer, entry }, 1);
  g_array_index (self->layers, Layer, layer).lot.count++;
}

/* In the first layer that suits it and does not come before anything that it covers. */
static void
seat_pane (OrrGlazing *self, const OrrPass *pass, const OrrPane *pane)
{
  const Glass *glass = (const Glass *) pane->instance;
  OrrParts parts = (glass->instance.color & 0xff) < 0xff ? ORR_PARTS_ALL : ORR_PARTS_TRANSLUCENT;
  Layer wanted = { { glass->mesh, glass->level, parts, ORR_COAT_FILM } };
  const OrrMesh *mesh = get_mesh (self, pass, &wanted.lot);
  guint32 top = find_top (self, glass);
  guint layer;

  /* A layer keeps the order of its panes, unless they have several parts. */
  wanted.sorted = afford_sorting (self, glass, mesh, parts) ? glass : NULL;
  layer = find_layer (self, &wanted, top > 0 && mesh->parts->len == 1 ? top - 1 : top);
  raise_top (self, glass, layer + 1);
  if (wanted.sorted && pane->faces == ORR_FACES_ALL)
    {
      add_seat (self, layer, glass->slot);
      return;
    }
  if (pane->faces & ORR_FACES_BACK)
    add_seat (self, layer, glass->slot | ORR_ENTRY_BACK);
  if (pane->faces & ORR_FACES_FRONT)
    add_seat (self, layer, glass->slot | ORR_ENTRY_FRONT);
}

static void
list_layers (OrrGlazing *self)
{
  g_autofree guint32 *entries = g_new (guint32, self->seats->len);
  guint end = 0;
  guint start;

  for (guint i = 0; i < self->layers->len; i++)
    {
      OrrLot *lot = &g_array_index (self->layers, Layer, i).lot;

      lot->first = end += lot->count;
    }
  for (guint i = self->seats->len; i-- > 0;)
    {
      const Seat *seat = &g_array_index (self->seats, Seat, i);

      entries[--g_array_index (self->layers, Layer, seat->layer).lot.first] = seat->entry;
    }
  start = orr_instance_store_list (self->store, entries, self->seats->len);
  for (guint i = 0; i < self->layers->len; i++)
    g_array_index (self->layers, Layer, i).lot.first += start;
}

void
orr_glazing_arrange (OrrGlazing *self, const OrrPass *pass)
{
  if (self->glass->len == 0)
    return;
  for (guint i = 0; i < self->glass->len; i++)
    {
      const Glass *glass = &g_array_index (self->glass, Glass, i);

      g_array_append_vals (self->panes, &(OrrPane){ &glass->instance, glass->mesh, ORR_FACES_ALL }, 1);
    }
  orr_depth_order_sort (self->panes, find_eye (pass));
  memset (self->tops, 0, sizeof self->tops);
  for (guint i = 0; i < self->panes->len; i++)
    seat_pane (self, pass, &g_array_index (self->panes, OrrPane, i));
  list_layers (self);
}

/* It sorts as minus the square of the triangle's distance does. @eye is in the frame of its instance. */
static guint32
measure_nearness (const OrrMesh *mesh, guint first, OrrVec size, OrrVec eye)
{
  const float *a = orr_mesh_get_corner (mesh, first)->position;
  const float *b = orr_mesh_get_corner (mesh, first + 1)->position;
  const float *c = orr_mesh_get_corner (mesh, first + 2)->position;
  OrrVec middle = { (a[0] + b[0] + c[0]) * size.x / 3, (a[1] + b[1] + c[1]) * size.y / 3,
                    (a[2] + b[2] + c[2]) * size.z / 3 };

  return orr_sort_key_from_float ((float) (2 * orr_vec_dot (middle, eye) - orr_vec_dot (middle, middle)));
}

static void
draw_sorted (OrrGlazing *self, OrrPass *pass, OrrPainter *painter, const Layer *layer)
{
  const OrrInstance *instance = &layer->sorted->instance;
  const OrrMesh *mesh = get_mesh (self, pass, &layer->lot);
  OrrVec eye = orr_quat_apply (orr_quat_conjugate (orr_instance_get_pose (instance).rotation),
                               orr_vec_sub (find_eye (pass), instance->position));
  OrrVec size = { instance->size[0], instance->size[1], instance->size[2] };
  g_autofree OrrSortKey *keys = g_new (OrrSortKey, mesh->indices->len / 3);
  g_autofree guint32 *triangles = g_new (guint32, mesh->indices->len / 3);
  guint count = 0;

  for (guint i = 0; i < mesh->parts->len; i++)
    {
      const OrrMeshPart *part = orr_mesh_get_part (mesh, i);

      for (guint at = 0; orr_parts_include (layer->lot.parts, part) && at < part->count; at += 3)
        keys[count++] =
            (OrrSortKey){ measure_nearness (mesh, part->first + at, size, eye), part->first + at };
    }
  orr_sort_keys (keys, count);
  for (guint i = 0; i < count; i++)
    triangles[i] = keys[i].index;
  orr_painter_draw_ordered (painter, pass, self->store, &layer->lot, triangles, count);
}

void
orr_glazing_draw (OrrGlazing *self, OrrPass *pass, OrrPainter *painter)
{
  for (guint i = 0; i < self->layers->len; i++)
    {
      const Layer *layer = &g_array_index (self->layers, Layer, i);

      if (layer->sorted)
        draw_sorted (self, pass, painter, layer);
      else
        orr_painter_draw (painter, pass, self->store, &layer->lot);
    }
}

#include "scene/orr-cell-palette.h"

#define CACHE_BITS 12
#define N_BANDS 65536
#define MAX_OFFSET                                                                                           \
  1e11 /* in bands from 0, past which doubles no longer tell them apart with room to spare                   \
        */

/* A key is a code, a state above it, and these. */
#define KEY_IS_USED ((guint64) 1 << 63)
#define KEY_IS_INITIAL ((guint64) 1 << 62) /* in place of the code is a cell with the same initial value */
#define KEY_IS_HEIGHT ((guint64) 1 << 61)

/* Forms that no cell has. */
#define BAND_UNKNOWN 0x10000
#define BAND_MIXED 0x20000

typedef struct
{
  guint64 key;
  OrrTexel texel;
} Entry;

/* Where the values on one port come from. */
typedef struct
{
  const OrrCellPort *port; /* or NULL */
  const OrrCode *codes;
  guint32 n_codes;
} Source;

typedef struct
{
  const OrrFrame *frame;
  const OrrActor *actor;
  const guint32 *states;
  Source source;
} Job;

struct _OrrCellPalette
{
  OrrCellStyle style;
  guint32 *twins; /* for each cell, one with the same initial value; NULL without initial values */

  /* A quantity has more values than any cache holds, but most narrow bands of them look all alike. */
  OrrTexel *bands; /* NULL for a few values */
  double low, density;
  double paces[16]; /* bands for each unit of a code's mantissa, by its lowest bits; NaN for no number */

  Entry cache[1 << CACHE_BITS];
};

static guint32
pack_height (double height)
{
  return (guint32) (CLAMP (height, 0, 1) * ORR_FORM_HEIGHT + 0.5);
}

OrrTexel
orr_texel_make (const OrrCellDress *dress, const OrrLook *look)
{
  guint32 alpha = dress->color & 0xff, color = alpha;

  if (alpha == 0)
    return (OrrTexel){ 0 };
  for (guint shift = 8; shift < 32; shift += 8)
    color |= ((dress->color >> shift & 0xff) * alpha + 127) / 255 << shift;
  return (OrrTexel){ GUINT32_TO_BE (color), pack_height (dress->height) |
                                                (dress->is_shaped ? ORR_FORM_IS_SHAPED : 0) |
                                                (*look->label ? ORR_FORM_IS_CAPTIONED : 0) };
}

OrrColor
orr_texel_get_color (OrrTexel self)
{
  guint32 multiplied = GUINT32_FROM_BE (self.color), alpha = multiplied & 0xff, color = alpha;

  for (guint shift = 8; alpha > 0 && shift < 32; shift += 8)
    color |= ((multiplied >> shift & 0xff) * 255 + alpha / 2) / alpha << shift;
  return color;
}

static guint32 *
find_twins (const OrrSpace *space)
{
  guint32 *twins = g_new (guint32, space->n_cells);
  const OrrValue *values = (const OrrValue *) space->initial->data;
  guint32 recent[256] = { 0 };

  for (guint32 cell = 0; cell < space->n_cells; cell++)
    {
      OrrValue value = values[cell];
      guint32 *twin = &recent[value.type == ORR_VALUE_NUMBER ? g_double_hash (&value.number) % 251 : 255];

      if (!orr_value_equal (values[*twin], value))
        *twin = cell;
      twins[cell] = *twin;
    }
  return twins;
}

/* The look may change at @number, and change back within the same band. */
static void
break_bands (OrrCellPalette *self, double number)
{
  double middle = (number - self->low) * self->density;

  for (int side = -1; side <= 1; side++)
    if (middle + side >= 0 && middle + side < N_BANDS)
      self->bands[(guint) (middle + side)].form = BAND_MIXED;
}

static void
break_bands_at_values (OrrCellPalette *self, const GArray *values)
{
  for (guint i = 0; i < values->len; i++)
    if (g_array_index (values, OrrValue, i).type == ORR_VALUE_NUMBER)
      break_bands (self, g_array_index (values, OrrValue, i).number);
}

static void
make_bands (OrrCellPalette *self, const OrrCells *cells)
{
  const OrrColormap *map = cells->colormap;

  self->low = map->series.low;
  self->density = N_BANDS / (map->series.high - map->series.low);
  if (map->series.n_distinct <= ORR_MAX_CATEGORIES || cells->element > 0 || !(self->density > 0) ||
      !(fabs (self->low * self->density) < MAX_OFFSET))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (self->paces); i++)
    self->paces[i] = i > 0 && i % 2 == 0 ? self->density / pow (10, (i >> 1) - 1) : NAN;
  self->bands = g_new (OrrTexel, N_BANDS + 1);
  self->bands[N_BANDS] = (OrrTexel){ 0, BAND_MIXED };
  for (guint i = 0; i < N_BANDS; i++)
    self->bands[i] = (OrrTexel){ 0, BAND_UNKNOWN };
  break_bands_at_values (self, cells->background);
  break_bands (self, map->marks[0]);
  break_bands (self, map->marks[ORR_SCALE_MARKS - 1]);
  for (guint i = 0; i < cells->value_looks->len; i++)
    {
      const OrrValueLook *look = &g_array_index (cells->value_looks, OrrValueLook, i);

      break_bands_at_values (self, look->values);
      break_bands (self, look->low);
      break_bands (self, look->high);
    }
  for (guint i = 0; map->palette && i < map->palette->len; i++)
    {
      break_bands (self, g_array_index (map->palette, OrrColorRange, i).low);
      break_bands (self, g_array_index (map->palette, OrrColorRange, i).high);
    }
}

OrrCellPalette *
orr_cell_palette_new (const OrrActor *actor)
{
  const OrrCells *cells = actor->cells;
  OrrCellPalette *self = g_new0 (OrrCellPalette, 1);

  self->style = orr_cell_style_make (cells);
  self->twins = cells->grid.space->initial ? find_twins (cells->grid.space) : NULL;
  make_bands (self, cells);
  return self;
}

void
orr_cell_palette_free (OrrCellPalette *self)
{
  g_free (self->twins);
  g_free (self->bands);
  g_free (self);
}

static OrrTexel
mix (const OrrCellPalette *self, OrrValue value, const OrrLook *look)
{
  OrrCellDress dress = orr_cell_style_dress (&self->style, value, look);

  return orr_texel_make (&dress, look);
}

/* Its ends are tried a little beyond it, for the sake of rounding. */
G_GNUC_NO_INLINE static OrrTexel
mix_band (const OrrCellPalette *self, guint band, const OrrLook *look)
{
  OrrTexel low = mix (self, orr_value_number (self->low + (band - 0.01) / self->density), look);
  OrrTexel high = mix (self, orr_value_number (self->low + (band + 1.01) / self->density), look);

  return orr_texel_equal (low, high) ? low : (OrrTexel){ 0, BAND_MIXED };
}

static Source
open_source (const OrrFrame *frame, const OrrCellPort *port)
{
  const OrrTrack *track = port && port->channel != ORR_NONE ? &frame->values->tracks[port->channel] : NULL;

  return (Source){ port, track ? frame->values->codes + track->offset : NULL, track ? track->n_codes : 0 };
}

static inline guint64
read_key (const OrrCellPalette *self, const Source *source, guint32 cell)
{
  OrrCode code = cell < source->n_codes ? source->codes[cell] : ORR_CODE_NONE;

  if (G_UNLIKELY (code == ORR_CODE_NONE) && (source->port ? source->port->has_initial : self->twins != NULL))
    return KEY_IS_USED | KEY_IS_INITIAL | self->twins[cell];
  return KEY_IS_USED | code;
}

static inline Entry *
get_entry (OrrCellPalette *self, guint64 key)
{
  return &self->cache[key * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> (64 - CACHE_BITS)];
}

static void
paint_heights (OrrCellPalette *self, const OrrFrame *frame, const guint32 *cells, guint count,
               OrrTexel *texels)
{
  Source source = open_source (frame, self->style.cells->relief_port);

  for (guint i = 0; i < count; i++)
    if (texels[i].color)
      {
        guint64 key = read_key (self, &source, cells[i]) | KEY_IS_HEIGHT;
        Entry *entry = get_entry (self, key);

        if (entry->key != key)
          *entry =
              (Entry){ key, { 0, pack_height (orr_cell_style_read_height (&self->style, frame, cells[i])) } };
        texels[i].form = (texels[i].form & ~(guint32) ORR_FORM_HEIGHT) | entry->texel.form;
      }
}

/* Kept out of line, so that the loops that seldom need it stay in registers. */
G_GNUC_NO_INLINE static OrrTexel
look_up (OrrCellPalette *self, const Job *job, guint32 cell)
{
  guint32 state;
  guint64 key;
  Entry *entry;

  if (cell == ORR_NONE)
    return (OrrTexel){ 0 };
  state = job->states ? job->states[cell] : 0;
  key = read_key (self, &job->source, cell) | (guint64) state << 32;
  entry = get_entry (self, key);
  if (entry->key != key)
    *entry = (Entry){ key, mix (self, orr_frame_get_cell_value (job->frame, job->actor, cell),
                                orr_actor_get_look (job->actor, state)) };
  return entry->texel;
}

static void
paint_by_code (OrrCellPalette *self, const Job *job, const guint32 *cells, guint count, OrrTexel *texels)
{
  const guint32 *states = job->states;
  Source source = job->source;

  for (guint i = 0; i < count; i++)
    {
      guint32 cell = cells[i];
      guint64 key = cell < source.n_codes
                        ? KEY_IS_USED | source.codes[cell] | (guint64) (states ? states[cell] : 0) << 32
                        : KEY_IS_HEIGHT;
      const Entry *entry = get_entry (self, key);

      texels[i] = G_LIKELY (entry->key == key) ? entry->texel : look_up (self, job, cell);
    }
}

/* N_BANDS for a cell that has no number in any. */
static inline guint
find_band (const OrrCellPalette *self, const Source *source, guint32 cell, double first)
{
  OrrCode code = cell < source->n_codes ? source->codes[cell] : ORR_CODE_NONE;
  gint32 mantissa = (gint32) (code >> 5) ^ -(gint32) (code >> 4 & 1);
  double place = mantissa * self->paces[code & 15] - first;

  return place >= 0 && place < N_BANDS ? (guint) (int) place : N_BANDS;
}

G_GNUC_NO_INLINE static OrrTexel
settle_band (OrrCellPalette *self, const Job *job, guint32 cell, guint band)
{
  if (self->bands[band].form == BAND_UNKNOWN)
    self->bands[band] = mix_band (self, band, orr_actor_get_look (job->actor, 0));
  return self->bands[band].form != BAND_MIXED ? self->bands[band] : look_up (self, job, cell);
}

/* The bands outgrow the nearest cache, so all are asked for before any is read. */
static void
paint_by_band (OrrCellPalette *self, const Job *job, const guint32 *cells, guint count, OrrTexel *texels)
{
  double first = self->low * self->density;
  Source source = job->source;
  const OrrTexel *bands = self->bands;

  for (guint i = 0; i < count; i++)
    {
      guint band = find_band (self, &source, cells[i], first);

      __builtin_prefetch (&bands[band]);
      texels[i].form = band;
    }
  for (guint i = 0; i < count; i++)
    {
      guint band = texels[i].form;

      texels[i] =
          G_LIKELY (bands[band].form < BAND_UNKNOWN) ? bands[band] : settle_band (self, job, cells[i], band);
    }
}

void
orr_cell_palette_paint (OrrCellPalette *self, const OrrFrame *frame, const OrrActor *actor,
                        const guint32 *states, const guint32 *cells, guint count, OrrTexel *texels)
{
  Job job = { frame, actor, states, open_source (frame, actor->cells->port) };

  (self->bands && !states ? paint_by_band : paint_by_code) (self, &job, cells, count, texels);
  if (actor->cells->relief_port && actor->cells->relief >= ORR_RELIEF_HEIGHT)
    paint_heights (self, frame, cells, count, texels);
}

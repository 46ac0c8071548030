#include "project/orr-cell-tracing.h"

#include "formats/csv/orr-csv-matrix.h"
#include "formats/mesh/orr-image-file.h"
#include "model/orr-cell-colors.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  OrrCellPad *pad;
  const OrrCellPlane *plane;
  OrrTracing *tracing;
} Tracer;

static gboolean
put (guint row, guint column, const OrrCellValue *value, gpointer data, GError **error)
{
  const Tracer *self = data;
  guint32 cell = orr_cell_plane_find (self->plane, (OrrCellSpot){ (gint32) row, (gint32) column });
  OrrCellPad *pad = self->pad;

  self->tracing->n_outside += cell == ORR_NONE;
  /* The blank parts of one zone's mask leave the others alone. */
  if (cell == ORR_NONE ||
      (pad->zone && value->parts[ORR_CELL_NUMBER] == 0 && pad->sheet->parts[cell] != pad->zone))
    return TRUE;
  return orr_cell_pad_put (pad, cell, value, error);
}

static double
match_palette (const GArray *palette, const guint8 *pixel)
{
  guint nearest = 0;
  int least = G_MAXINT;

  for (guint i = 0; i < palette->len; i++)
    {
      int distance = 0;

      for (guint part = 0; part < 3; part++)
        {
          int gap =
              (int) (g_array_index (palette, OrrColorRange, i).color >> (24 - 8 * part) & 0xff) - pixel[part];

          distance += gap * gap;
        }
      nearest = distance < least ? i : nearest;
      least = MIN (least, distance);
    }
  return orr_color_range_get_value (&g_array_index (palette, OrrColorRange, nearest));
}

/* Four decimals tell all 256 levels apart, and keep the file short. */
static double
match_level (const OrrTracing *tracing, const guint8 *pixel)
{
  double darkness = round ((1 - (2126 * pixel[0] + 7152 * pixel[1] + 722 * pixel[2]) / 2550000.0) * 1e4);
  double value = (tracing->white * (1e4 - darkness) + tracing->black * darkness) / 1e4;

  return tracing->is_whole ? round (value) + 0.0 : value;
}

static gboolean
trace_image (Tracer *self, GBytes *bytes, OrrJob *job, GError **error)
{
  const OrrTracing *tracing = self->tracing;
  g_autoptr (OrrImage) image = orr_image_decode (bytes, tracing->path, job, error);
  OrrCellValue value = { 1 };

  for (guint row = 0; image && row < self->plane->n_rows; row++)
    for (guint column = 0; column < self->plane->n_columns; column++)
      {
        gsize y = (gsize) ((row + 0.5) * image->height / self->plane->n_rows);
        gsize x = (gsize) ((column + 0.5) * image->width / self->plane->n_columns);
        const guint8 *pixel = image->pixels + 4 * (y * image->width + x);

        value.parts[ORR_CELL_NUMBER] =
            tracing->palette ? match_palette (tracing->palette, pixel) : match_level (tracing, pixel);
        if (pixel[3] >= 128 && !put (row, column, &value, self, error))
          return FALSE;
      }
  return image != NULL;
}

/* NULL unless it starts as a PNG or a JPEG does. */
static GBytes *
map_image (const char *path)
{
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  const char *start = file && g_mapped_file_get_length (file) >= 4 ? g_mapped_file_get_contents (file) : NULL;

  return start && (memcmp (start, "\x89PNG", 4) == 0 || memcmp (start, "\xff\xd8\xff", 3) == 0)
             ? g_mapped_file_get_bytes (file)
             : NULL;
}

gboolean
orr_cell_pad_trace (OrrCellPad *pad, OrrDocument *document, const OrrCellPlane *plane, OrrTracing *tracing,
                    OrrJob *job, GError **error)
{
  g_autoptr (GBytes) image = map_image (tracing->path);
  Tracer self = { pad, plane, tracing };

  if (!(image ? trace_image (&self, image, job, error)
              : orr_csv_read_matrix (tracing->path, put, &self, error)))
    return FALSE;
  orr_cell_pad_save (pad, document, _("Paint from a File"));
  return TRUE;
}

char *
orr_tracing_dup_note (const OrrTracing *self)
{
  return self->n_outside == 0
             ? NULL
             : g_strdup_printf (ngettext ("%u value lies beyond the border, and was left out",
                                          "%u values lie beyond the border, and were left out",
                                          self->n_outside),
                                self->n_outside);
}

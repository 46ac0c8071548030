#include "formats/figure/orr-plate.h"

#include "base/orr-text.h"
#include "diagram/orr-diagram-print.h"
#include "diagram/orr-graph-paint.h"
#include "diagram/orr-machine-diagram.h"
#include "diagram/orr-machine-lights.h"
#include "diagram/orr-schematic.h"
#include "diagram/orr-sequence-paint.h"
#include "formats/figure/orr-plate-plot.h"

#include <glib/gi18n-lib.h>

#define MARGIN 4
#define MAX_LIFELINES 32
#define MAX_LABEL 64 /* characters */

struct _OrrPlate
{
  OrrPlotter *pen;
  OrrPlotSheet sheet;  /* unless it has no plot */
  OrrDiagram *diagram; /* or else the rest */

  const OrrStage *stage;
  OrrLosses *losses;
  OrrSequence *sequence;
  OrrSequenceQuery query;
  OrrRow first;
  guint page, n_pages;
};

static OrrPlate *
plate_new (OrrDiagram *diagram)
{
  OrrPlate *self = g_new0 (OrrPlate, 1);

  self->pen = orr_plotter_new_for_paper ();
  self->diagram = diagram;
  return self;
}

static OrrPlate *
print_diagram (const OrrDiagram *diagram, gboolean keeps_places)
{
  g_autoptr (OrrPlate) self = plate_new (orr_diagram_copy_for_print (diagram, keeps_places));

  return self->diagram->boxes->len > 0 ? g_steal_pointer (&self) : NULL;
}

OrrPlate *
orr_plate_new_machine (const OrrStage *stage, const OrrNode *model)
{
  g_autoptr (OrrDiagram) diagram = orr_machine_diagram_new (stage->in.document, model);
  OrrItem *any = orr_diagram_find (diagram, ORR_MACHINE_ANY_STATE);

  if (any)
    orr_item_set_flag (any, ORR_ITEM_OFFER, any->flags & ORR_ITEM_DIM);
  orr_machine_lights_color (diagram, stage, model);
  return print_diagram (diagram, TRUE);
}

static gboolean
has_ports (const OrrDiagramBox *box)
{
  for (guint i = 0; box->ports && i < box->ports->len; i++)
    if (!(((OrrItem *) box->ports->pdata[i])->flags & ORR_ITEM_OFFER))
      return TRUE;
  return FALSE;
}

/* Floors and fences would crowd out the models that are coupled. */
static void
drop_scenery (OrrDiagram *diagram, OrrLosses *losses)
{
  for (guint i = 0; diagram->edges->len > 0 && i < diagram->boxes->len; i++)
    {
      OrrDiagramBox *box = diagram->boxes->pdata[i];

      if (box->figure != ORR_FIGURE_BLOCK || has_ports (box))
        continue;
      box->item.flags |= ORR_ITEM_OFFER;
      orr_losses_add (losses, _("Models without ports are left out"), box->item.text);
    }
}

OrrPlate *
orr_plate_new_couplings (const OrrStage *stage, const OrrNode *scope, OrrLosses *losses)
{
  g_autoptr (OrrDiagram) diagram = orr_diagram_new ();
  g_autoptr (OrrSchematic) schematic = orr_schematic_new (stage, scope, NULL, diagram);
  g_autofree char *excess =
      g_strdup_printf (_("Only %u of the %u models are drawn"), schematic->n_shown, schematic->n_models);
  gboolean is_arranged = FALSE;

  if (schematic->n_shown < schematic->n_models)
    orr_losses_add (losses, excess, NULL);
  for (guint i = 0; i < diagram->boxes->len; i++)
    is_arranged |= ((OrrDiagramBox *) diagram->boxes->pdata[i])->placed;
  for (guint i = 0; i < orr_node_count_children (scope); i++)
    if (orr_node_get_child (scope, i)->type == &orr_cell_space_type)
      orr_losses_add (losses, _("A cell space is one box, and only a picture shows its cells"),
                                 orr_node_get (orr_node_get_child (scope, i), "name")->text);
  drop_scenery (diagram, losses);
  return schematic->n_models > 0 ? print_diagram (diagram, is_arranged) : NULL;
}

static void
shorten_label (OrrPlate *self, OrrSequenceLine *line)
{
  g_autofree char *label = g_steal_pointer (&line->label);
  g_autofree char *port = g_strndup (label, strcspn (label, ":"));

  line->label = orr_text_dup_excerpt (orr_span (label), MAX_LABEL);
  orr_losses_add (self->losses, _("Long values are cut short"), port);
}

/* FALSE, and the page stays, if no more lines come. */
static gboolean
load_page (OrrPlate *self, OrrRow row)
{
  g_autoptr (OrrSequence) sequence = NULL;
  g_autofree char *rest = NULL;

  self->query.row = row;
  sequence = orr_sequence_new (self->stage, &self->query);
  if (sequence->lines->len == 0)
    return FALSE;
  for (guint i = 0; i < sequence->lines->len; i++)
    if (orr_sequence_get_line (sequence, i)->label &&
        g_utf8_strlen (orr_sequence_get_line (sequence, i)->label, -1) > MAX_LABEL)
      shorten_label (self, orr_sequence_get_line (sequence, i));
  if (g_array_index (sequence->lifelines, OrrLifeline, sequence->lifelines->len - 1).model ==
      ORR_LIFELINE_OTHERS)
    orr_losses_add (self->losses, _("Models that a page has no room for share the lifeline “Others”"), NULL);
  if (++self->page == self->n_pages && sequence->next != ORR_NONE)
    {
      rest = g_strdup_printf (
          _("The sequence is cut off at %s; the rest needs another range of time"),
             orr_time_format (orr_trace_get_time (self->stage->in.trace, sequence->next)).text);
      orr_losses_add (self->losses, rest, NULL);
    }
  g_clear_pointer (&self->sequence, orr_sequence_free);
  self->sequence = g_steal_pointer (&sequence);
  return TRUE;
}

OrrPlate *
orr_plate_new_sequence (const OrrStage *stage, const OrrPlateExcerpt *excerpt, OrrLosses *losses)
{
  g_autoptr (OrrPlate) self = plate_new (NULL);

  self->stage = stage;
  self->losses = losses;
  self->n_pages = excerpt->n_pages;
  self->first = excerpt->from > 0 ? orr_trace_count_rows (stage->in.trace, excerpt->from - 1) : 0;
  self->query = (OrrSequenceQuery){ .n_lines = excerpt->n_lines,
                                    .n_after = excerpt->n_lines,
                                    .max_lifelines = MAX_LIFELINES,
                                    .focus = excerpt->focus,
                                    .end = orr_trace_count_rows (stage->in.trace, excerpt->until) };
  return self->first < self->query.end && load_page (self, self->first) ? g_steal_pointer (&self) : NULL;
}

OrrPlate *
orr_plate_new_sheet (const OrrPlotSheet *sheet)
{
  OrrPlate *self = plate_new (NULL);

  self->sheet = *sheet;
  return self;
}

void
orr_plate_free (OrrPlate *self)
{
  orr_plotter_free (self->pen);
  g_clear_pointer (&self->diagram, orr_diagram_free);
  g_clear_pointer (&self->sequence, orr_sequence_free);
  g_free (self);
}

gboolean
orr_plate_turn_page (OrrPlate *self)
{
  return self->sequence && self->page < self->n_pages && self->sequence->next != ORR_NONE &&
         load_page (self, self->sequence->next);
}

double
orr_plate_get_progress (const OrrPlate *self)
{
  return self->sequence ? fmax ((double) self->page / self->n_pages,
                                (double) (self->query.row - self->first) / (self->query.end - self->first))
                        : 1;
}

static void
draw (OrrPlate *self, cairo_t *cr)
{
  orr_plotter_begin (self->pen, cr, 1);
  if (self->sheet.plot)
    orr_plot_paint (&self->sheet, self->pen);
  else if (self->diagram)
    orr_graph_print (self->pen, self->diagram);
  else
    orr_sequence_print (self->sequence, self->pen);
}

OrrArea
orr_plate_measure (OrrPlate *self, const OrrPlotterEcho *echo)
{
  cairo_surface_t *surface = cairo_recording_surface_create (CAIRO_CONTENT_COLOR_ALPHA, NULL);
  cairo_t *cr = cairo_create (surface);

  self->pen->echo = echo;
  draw (self, cr);
  self->pen->echo = NULL;
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  if (self->sheet.plot)
    return self->sheet.area;
  return orr_area_grow ((OrrArea){ floor (self->pen->inked.left), floor (self->pen->inked.top),
                                   ceil (self->pen->inked.right), ceil (self->pen->inked.bottom) },
                        MARGIN);
}

void
orr_plate_paint (OrrPlate *self, cairo_t *cr, OrrArea area)
{
  cairo_save (cr);
  cairo_translate (cr, -area.left, -area.top);
  orr_plotter_begin (self->pen, cr, 1);
  orr_plotter_round (self->pen, area, 0);
  orr_plotter_fill (self->pen, self->pen->paper);
  draw (self, cr);
  cairo_new_path (cr);
  cairo_restore (cr);
}

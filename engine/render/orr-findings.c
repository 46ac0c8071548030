#include "render/orr-findings.h"

#include "base/orr-array.h"
#include "render/orr-liner.h"

#include <glib/gi18n-lib.h>

#define MOST_TAGS 12
#define MOST_MARKS 400    /* of contacts */
#define MOST_EDGES 40000  /* of a tree */
#define RUN 64            /* edges that are kept or dropped together, about a polytope's worth */
#define LARGE_TRIANGLE 40 /* pixels along an edge, beyond which it is drawn more faintly */
#define MARK 7            /* the radius of the ring about a point of contact */
#define SEAM_WIDTH 2.5f   /* which hides any shorter edge */
#define LEAST_SENSOR 24   /* pixels across one that is outlined */
#define FEW_TRIANGLES 512 /* of more, only the seam is drawn in haste */
#define POLE 48
#define ARROW 9
#define TINT 0.78

typedef struct
{
  OrrLiner liner;
  const OrrFrame *frame;
  const OrrTheme *theme;
  OrrOverlay *overlay;
  gboolean is_hasty;
  guint n_tags;
  guint64 tagged[MOST_TAGS]; /* pairs of bodies */
} Annotator;

/* Glass stays clear. */
static OrrColor
tint (OrrColor own, OrrColor by)
{
  double alpha = orr_color_split (own).alpha;

  return orr_color_with_alpha (orr_color_mix (own, by, TINT), alpha < 0.5 ? alpha + 0.15 : alpha);
}

GArray *
orr_findings_tint (const OrrPass *pass, guint mesh)
{
  const OrrTheme *theme = pass->frame->stage->in.theme;
  const OrrColor colors[] = { theme->alarm, theme->caution, theme->tripped };
  const GArray *batch = orr_sight_get_batch (pass->sight, mesh);
  GArray *tinted = NULL;

  if (!orr_findings_have_encounters (&pass->shot->findings))
    return NULL;
  for (guint i = 0; i < batch->len; i++)
    {
      const OrrInstance *instance = &g_array_index (batch, OrrInstance, i);
      OrrEncounterKind kind = orr_lookout_get_kind (pass->shot->findings.lookout, instance->actor);

      if (kind == ORR_N_ENCOUNTER_KINDS)
        continue;
      tinted =
          tinted ? tinted
                 : g_array_append_vals (orr_array_new (sizeof (OrrInstance), NULL), batch->data, batch->len);
      g_array_index (tinted, OrrInstance, i).color = tint (instance->color, colors[kind]);
    }
  return tinted;
}

static void
set_style (Annotator *self, OrrColor color, double alpha, float width, float dash)
{
  self->liner.style =
      (OrrLineStyle){ orr_color_with_alpha (color, alpha), width, dash > 0 ? dash : 1, dash * 0.7f };
  self->liner.travelled = 0;
}

/* Draws the lines from @first on again, and leaves them beneath as a rim that keeps them clear of any colour.
 */
static void
add_rim (Annotator *self, guint first)
{
  GArray *lines = self->liner.lines;

  for (guint i = first, end = lines->len; i < end; i++)
    {
      OrrScreenLine line = g_array_index (lines, OrrScreenLine, i);

      g_array_index (lines, OrrScreenLine, i).style =
          (OrrLineStyle){ self->theme->label, line.style.width + 2.5f, 1, 0 };
      g_array_append_val (lines, line);
    }
}

/* FALSE if @point is off the screen. */
static gboolean
find_pixel (const Annotator *self, OrrVec point, OrrVec *pixel)
{
  const OrrView *view = self->liner.view;
  OrrVec projected = orr_liner_project (view, point);

  *pixel = (OrrVec){ projected.x / projected.z, projected.y / projected.z, 0 };
  return projected.z > 0 && pixel->x >= 0 && pixel->x <= view->width && pixel->y >= 0 &&
         pixel->y <= view->height;
}

static void
add_ring (Annotator *self, OrrVec pixel, double radius)
{
  for (guint i = 0; i < 16; i++)
    {
      double from = G_PI / 8 * (i - 0.1), to = G_PI / 8 * (i + 1.1);

      orr_liner_add_flat (&self->liner, orr_vec_madd (pixel, (OrrVec){ cos (from), sin (from), 0 }, radius),
                          orr_vec_madd (pixel, (OrrVec){ cos (to), sin (to), 0 }, radius));
    }
}

/* A tick across the end of a line that leaves @pixel along the unit vector @along, and a head if it has
 * @room. */
static void
add_end (Annotator *self, OrrVec pixel, OrrVec along, double room)
{
  OrrVec across = { -along.y, along.x, 0 };

  orr_liner_add_flat (&self->liner, orr_vec_madd (pixel, across, -7), orr_vec_madd (pixel, across, 7));
  for (int side = -1; side <= 1 && room > 3 * ARROW; side += 2)
    orr_liner_add_flat (&self->liner, pixel,
                        orr_vec_madd (orr_vec_madd (pixel, along, ARROW), across, 3.5 * side));
}

/* A dimension line, or a ring where that would have no length. */
static void
add_dimension (Annotator *self, const OrrVec points[2], OrrColor color)
{
  guint first = self->liner.lines->len;
  OrrVec pixels[2];
  gboolean is_seen[] = { find_pixel (self, points[0], &pixels[0]), find_pixel (self, points[1], &pixels[1]) };
  OrrVec span = orr_vec_sub (pixels[1], pixels[0]);
  double length = orr_vec_length (span);

  set_style (self, color, 1, 2, 0);
  if (length < 1 && is_seen[0])
    {
      add_ring (self, pixels[0], MARK);
      add_ring (self, pixels[0], 1.2);
    }
  else
    orr_liner_add (&self->liner, points[0], points[1]);
  for (guint side = 0; side < 2 && length >= 1; side++)
    if (is_seen[side])
      add_end (self, pixels[side], orr_vec_scale (span, (side ? -1 : 1) / length), length);
  add_rim (self, first);
}

/* The middle of the line between @points, or else whichever end is seen. FALSE if none is. */
static gboolean
find_anchor (const Annotator *self, const OrrVec points[2], OrrVec *pixel)
{
  return find_pixel (self, orr_vec_mix (points[0], points[1], 0.5), pixel) ||
         find_pixel (self, points[0], pixel) || find_pixel (self, points[1], pixel);
}

/* A tag on a pole, which leaves what it tells of in sight. */
static void
add_flag (Annotator *self, OrrVec pixel, double foot, const char *text, OrrColor color)
{
  guint first = self->liner.lines->len;
  double height = pixel.y > 2 * POLE ? -POLE : POLE;

  set_style (self, color, 1, 1.5f, 0);
  orr_liner_add_flat (&self->liner, (OrrVec){ pixel.x, pixel.y + copysign (foot, height), 0 },
                      (OrrVec){ pixel.x, pixel.y + height, 0 });
  add_rim (self, first);
  orr_overlay_add_tag (self->overlay, text, (OrrVec){ pixel.x, pixel.y + height + 5, 0 }, 0, color);
}

/* The few large triangles of a box would outshout the seam, where the many of a mesh make a band along it. */
static void
add_triangles (Annotator *self, const GArray *corners)
{
  GArray *lines = self->liner.lines;
  guint first = lines->len, n_kept = first;

  set_style (self, self->theme->seam, 1, 1, 0);
  for (guint i = 0; i < corners->len; i++)
    orr_liner_add (&self->liner, g_array_index (corners, OrrVec, i),
                   g_array_index (corners, OrrVec, i % 3 == 2 ? i - 2 : i + 1));
  for (guint i = first; i < lines->len; i++)
    {
      OrrScreenLine line = g_array_index (lines, OrrScreenLine, i);
      double length = hypotf (line.to[0] - line.from[0], line.to[1] - line.from[1]);

      line.style.color =
          orr_color_with_alpha (self->theme->seam, CLAMP (0.5 * LARGE_TRIANGLE / (length + 1), 0.25, 0.5));
      if (length > SEAM_WIDTH)
        g_array_index (lines, OrrScreenLine, n_kept++) = line;
    }
  g_array_set_size (lines, n_kept);
}

static void
add_seam (Annotator *self, const GArray *ends)
{
  set_style (self, self->theme->seam, 1, SEAM_WIDTH, 0);
  for (guint i = 0; i < ends->len; i += 2)
    orr_liner_add (&self->liner, g_array_index (ends, OrrVec, i), g_array_index (ends, OrrVec, i + 1));
}

/* A dimension line already shows which two are too close. */
static char *
make_tag (const OrrEncounter *encounter, const OrrFrame *frame)
{
  g_autofree char *distance = orr_length_describe (encounter->distance);

  return encounter->kind == ORR_ENCOUNTER_NEAR ? g_strdup_printf (_("Too close: %s"), distance)
                                               : orr_encounter_describe (encounter, frame, FALSE);
}

/* Two bodies get one tag, however many of their shapes meet. */
static gboolean
claim_tag (Annotator *self, const OrrEncounter *encounter)
{
  guint64 a = orr_stage_get_collider_body (self->frame->stage, encounter->actors[0]);
  guint64 b = orr_stage_get_collider_body (self->frame->stage, encounter->actors[1]);
  guint64 pair = MIN (a, b) << 32 | MAX (a, b);

  for (guint i = 0; i < self->n_tags; i++)
    if (self->tagged[i] == pair)
      return FALSE;
  self->tagged[self->n_tags++] = pair;
  return TRUE;
}

static void
add_encounter (Annotator *self, const OrrEncounter *encounter)
{
  OrrColor color = encounter->kind == ORR_ENCOUNTER_NEAR ? self->theme->caution : self->theme->alarm;
  g_autofree char *text = NULL;
  OrrVec pixel;

  if (encounter->triangles && (!self->is_hasty || encounter->triangles->len <= 3 * FEW_TRIANGLES))
    add_triangles (self, encounter->triangles);
  if (encounter->seam)
    add_seam (self, encounter->seam);
  if (self->n_tags < MOST_TAGS && find_anchor (self, encounter->points, &pixel) &&
      claim_tag (self, encounter))
    add_flag (self, pixel, encounter->kind == ORR_ENCOUNTER_TOUCH ? MARK : 0,
              text = make_tag (encounter, self->frame), color);
  add_dimension (self, encounter->points, color);
}

static void
add_local_line (Annotator *self, const OrrBody *body, OrrVec from, OrrVec to)
{
  OrrPose pose = body->pose;
  OrrVec scale = body->scale;

  orr_liner_add (&self->liner,
                 orr_pose_apply (pose, (OrrVec){ from.x * scale.x, from.y * scale.y, from.z * scale.z }),
                 orr_pose_apply (pose, (OrrVec){ to.x * scale.x, to.y * scale.y, to.z * scale.z }));
}

static void
add_box_edges (Annotator *self, const OrrBody *body)
{
  const OrrBox unit = { { -0.5, -0.5, -0.5 }, { 0.5, 0.5, 0.5 } };

  for (guint corner = 0; corner < 8; corner++)
    for (guint axis = 0; axis < 3; axis++)
      if (!(corner >> axis & 1))
        add_local_line (self, body, orr_box_get_corner (unit, corner),
                        orr_box_get_corner (unit, corner | 1u << axis));
}

/* About the Z axis of the unit cube, at that @height. */
static void
add_hoop (Annotator *self, const OrrBody *body, double height)
{
  for (guint i = 0; i < 48; i++)
    add_local_line (self, body, (OrrVec){ cos (G_PI / 24 * i) / 2, sin (G_PI / 24 * i) / 2, height },
                    (OrrVec){ cos (G_PI / 24 * (i + 1)) / 2, sin (G_PI / 24 * (i + 1)) / 2, height });
}

/* Its edges are dashed until it is tripped. A beam is a box without width. */
static void
add_sensor (Annotator *self, const OrrSensing *sensor)
{
  const OrrBody *body = &sensor->solid.body;
  OrrPrimitive shape = body->tree ? ORR_MESH_BOX : sensor->solid.primitive;
  double depth = orr_liner_project (self->liner.view, body->pose.position).z;
  double size = orr_vec_length (body->scale) * self->liner.view->focal / fabs (depth);
  double opacity = MIN (size / LEAST_SENSOR - 1, 1);

  if (!(opacity > 0))
    return;
  if (sensor->is_tripped)
    set_style (self, self->theme->tripped, opacity, 2.2f, 0);
  else
    set_style (self, self->theme->sensor, 0.85 * opacity, 1.3f, 5);
  if (sensor->is_beam)
    add_local_line (self, body, (OrrVec){ -0.5, -0.5, -0.5 }, (OrrVec){ 0.5, 0.5, 0.5 });
  else if (shape == ORR_MESH_SPHERE || shape == ORR_MESH_CAPSULE)
    add_hoop (self, body, 0);
  else if (shape == ORR_MESH_CYLINDER || shape == ORR_MESH_CONE || shape == ORR_MESH_DOME)
    add_hoop (self, body, -0.5);
  else
    add_box_edges (self, body);
  if (shape == ORR_MESH_CYLINDER)
    add_hoop (self, body, 0.5);
}

static void
add_lookout (Annotator *self, const OrrLookout *lookout)
{
  guint n_marks = 0;

  for (guint i = 0; i < lookout->sensors->len; i++)
    add_sensor (self, &g_array_index (lookout->sensors, OrrSensing, i));
  for (guint i = 0; i < lookout->encounters->len && n_marks < MOST_MARKS; i++)
    {
      guint before = self->liner.lines->len;

      if (orr_lookout_get_encounter (lookout, i)->kind != ORR_ENCOUNTER_SENSED)
        add_encounter (self, orr_lookout_get_encounter (lookout, i));
      n_marks += self->liner.lines->len > before;
    }
}

/* A level with more edges than can be told apart is thinned evenly. */
static void
add_tree_level (Annotator *self, const OrrTreeLevel *level)
{
  guint64 n_edges = 0, n_passed = 0, stride;

  for (guint i = 0; i < level->parts->len; i++)
    n_edges += g_array_index (level->parts, OrrTreeLevelPart, i).ends->len / 2;
  stride = n_edges / MOST_EDGES + 1;
  set_style (self, self->theme->rig, CLAMP (1.6 - 0.3 * log10 ((double) n_edges + 1), 0.3, 0.9),
             n_edges < 1000 ? 1.4f : 1, 0);
  for (guint i = 0; i < level->parts->len; i++)
    {
      const OrrTreeLevelPart *part = &g_array_index (level->parts, OrrTreeLevelPart, i);

      for (guint k = 0; k < part->ends->len; k += 2)
        if (n_passed++ / RUN % stride == 0)
          add_local_line (self, &part->body, g_array_index (part->ends, OrrVec, k),
                          g_array_index (part->ends, OrrVec, k + 1));
    }
}

void
orr_findings_annotate (const OrrPass *pass, GArray *lines, OrrOverlay *overlay)
{
  const OrrFindings *findings = &pass->shot->findings;
  Annotator self = {
    { lines, &pass->view }, pass->frame, pass->frame->stage->in.theme, overlay, pass->shot->haste > 0
  };
  g_autofree char *distance = findings->gap ? orr_gap_describe (findings->gap) : NULL;
  OrrVec pixel;

  if (findings->tree_level)
    add_tree_level (&self, findings->tree_level);
  if (findings->caption)
    orr_overlay_add_tag (overlay, findings->caption, (OrrVec){ pass->view.width / 2, pass->view.height, 0 },
                         10, self.theme->rig);

  /* Its tag has the first choice of a place, and its line lies on top. */
  if (findings->gap && find_anchor (&self, findings->gap->points, &pixel))
    orr_overlay_add_tag (overlay, distance, pixel, 10, self.theme->selection);
  if (findings->lookout)
    add_lookout (&self, findings->lookout);
  if (findings->gap)
    add_dimension (&self, findings->gap->points, self.theme->selection);
}

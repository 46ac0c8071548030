#include "render/orr-silhouette.h"

#include "base/orr-array.h"
#include "render/orr-footprint.h"
#include "scene/orr-cell-picking.h"

/* The mask has a channel for each. */
#define SELECTED 0xff0000ff
#define HOVERED 0x00ff00ff
#define TOUCHING 0x0000ffff

#define MARGIN 4 /* pixels that an outline may reach beyond its solid */

struct _OrrSilhouette
{
  GLuint program, framebuffer, mask, empty_array;
  int width, height;
};

/* The marked instances of one frame. */
typedef struct
{
  const OrrMarks *marks;
  const OrrStage *stage;
  GHashTable *selected; /* actors */
  guint32 holder;       /* the last parent that was asked about, since siblings come in runs */
  gboolean is_holder_selected;
  OrrBox seen;               /* in pixels */
  const OrrLookout *lookout; /* NULL unless something meets */
} Search;

OrrSilhouette *
orr_silhouette_new (GError **error)
{
  GLuint program = orr_gl_build_program ("outline", "", error);
  OrrSilhouette *self;

  if (!program)
    return NULL;
  self = g_new0 (OrrSilhouette, 1);
  self->program = program;
  glGenFramebuffers (1, &self->framebuffer);
  glGenTextures (1, &self->mask);
  glGenVertexArrays (1, &self->empty_array);
  return self;
}

void
orr_silhouette_free (OrrSilhouette *self)
{
  glDeleteProgram (self->program);
  glDeleteFramebuffers (1, &self->framebuffer);
  glDeleteTextures (1, &self->mask);
  glDeleteVertexArrays (1, &self->empty_array);
  g_free (self);
}

/* By itself, or by a group that holds it. */
static gboolean
is_selected (Search *self, guint32 index)
{
  guint32 parent = orr_stage_get_actor (self->stage, index)->parent;

  if (parent != self->holder)
    {
      self->holder = parent;
      while (parent != ORR_NONE && !g_hash_table_contains (self->selected, GUINT_TO_POINTER (parent)))
        parent = orr_stage_get_actor (self->stage, parent)->parent;
      self->is_holder_selected = parent != ORR_NONE;
    }
  return self->is_holder_selected || g_hash_table_contains (self->selected, GUINT_TO_POINTER (index));
}

static OrrColor
choose_channel (Search *self, const OrrInstance *instance)
{
  const OrrMarks *marks = self->marks;

  if (instance->actor == ORR_NONE)
    return 0;
  if (marks->n_selected > 0 && (marks->cell == ORR_NONE || marks->cell == instance->cell) &&
      is_selected (self, instance->actor))
    return SELECTED;
  return instance->actor == marks->hovered && instance->cell == marks->hovered_cell ? HOVERED : 0;
}

static void
add_marked (Search *self, const OrrPass *pass, const GArray *instances, GArray *marked)
{
  for (guint i = 0; i < instances->len; i++)
    {
      OrrInstance instance = g_array_index (instances, OrrInstance, i);

      instance.color = choose_channel (self, &instance);
      if (self->lookout && orr_lookout_get_kind (self->lookout, instance.actor) == ORR_ENCOUNTER_TOUCH)
        instance.color |= TOUCHING;
      if (!instance.color)
        continue;
      g_array_append_val (marked, instance);
      self->seen = orr_box_unite (self->seen, orr_footprint_measure (&pass->view, &instance));
    }
}

/* The cells of a picture have no instances, so blocks are made for those that may be marked. */
static void
add_marked_cells (Search *self, const OrrPass *pass, GArray *marked)
{
  const OrrMarks *marks = self->marks;
  g_autoptr (GArray) blocks = orr_array_new (sizeof (OrrInstance), NULL);

  for (guint i = 0; i < pass->sight->spaces->len; i++)
    {
      guint32 space = g_array_index (pass->sight->spaces, guint32, i);

      if (marks->n_selected > 0 && is_selected (self, space))
        orr_frame_list_cell_blocks (pass->frame, space, marks->cell, blocks);
      if (space == marks->hovered)
        orr_frame_list_cell_blocks (pass->frame, space, marks->hovered_cell, blocks);
    }
  add_marked (self, pass, blocks, marked);
}

/* An array of instances for each mesh. */
static GPtrArray *
find_marked (Search *self, const OrrPass *pass)
{
  GPtrArray *batches = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < self->marks->n_selected; i++)
    g_hash_table_add (self->selected, GUINT_TO_POINTER (self->marks->selected[i]));
  for (guint mesh = 0; mesh < self->stage->meshes->len; mesh++)
    {
      g_ptr_array_add (batches, orr_array_new (sizeof (OrrInstance), NULL));
      if (mesh != ORR_MESH_SHADOW && mesh != ORR_MESH_RING)
        add_marked (self, pass, orr_sight_get_batch (pass->sight, mesh), batches->pdata[mesh]);
    }
  add_marked_cells (self, pass, batches->pdata[ORR_MESH_BLOCK]);
  return batches;
}

static void
bind_mask (OrrSilhouette *self, int width, int height)
{
  glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffer);
  if (width == self->width && height == self->height)
    return;
  self->width = width;
  self->height = height;
  glBindTexture (GL_TEXTURE_2D, self->mask);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glFramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, self->mask, 0);
  glBindTexture (GL_TEXTURE_2D, 0);
}

/* Software GL pays for every pixel, so only those about @seen are touched. */
static void
clip (const OrrPass *pass, OrrBox seen, double margin)
{
  const OrrView *view = &pass->view;
  double scale = pass->shot->scale;
  double left, right, top, bottom;

  left = CLAMP (seen.min.x - margin, 0, view->width) * scale;
  right = CLAMP (seen.max.x + margin, 0, view->width) * scale;
  top = CLAMP (seen.min.y - margin, 0, view->height) * scale;
  bottom = CLAMP (seen.max.y + margin, 0, view->height) * scale;
  glScissor ((int) left - pass->tile.x,
             (int) (view->height * scale - bottom) - orr_pass_count_rows_below (pass),
             (int) ceil (right - left), (int) ceil (bottom - top));
}

static void
draw_edge (OrrSilhouette *self, const OrrPass *pass)
{
  OrrColorParts color = orr_color_split (pass->frame->stage->in.theme->selection);
  OrrColorParts alarm = orr_color_split (pass->frame->stage->in.theme->alarm);
  double across = pass->view.width / pass->whole.width, up = pass->view.height / pass->whole.height;

  glUseProgram (self->program);
  glUniform2f (glGetUniformLocation (self->program, "texel"), (float) (1 / (pass->tile.width * across)),
               (float) (1 / (pass->tile.height * up)));
  glUniform2f (glGetUniformLocation (self->program, "origin"), (float) (pass->tile.x * across),
               (float) (orr_pass_count_rows_below (pass) * up));
  orr_pass_set_vector (self->program, "color", (OrrVec){ color.red, color.green, color.blue });
  orr_pass_set_vector (self->program, "alarm", (OrrVec){ alarm.red, alarm.green, alarm.blue });
  glActiveTexture (GL_TEXTURE0);
  glBindTexture (GL_TEXTURE_2D, self->mask);
  glBlendFunc (GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glBindVertexArray (self->empty_array);
  glDrawArrays (GL_TRIANGLES, 0, 3);
  glBindTexture (GL_TEXTURE_2D, 0);
}

void
orr_silhouette_draw (OrrSilhouette *self, OrrSolids *solids, OrrPass *pass)
{
  static const OrrMarks none = { .cell = ORR_NONE, .hovered = ORR_NONE, .hovered_cell = ORR_NONE };
  const OrrMarks *marks = pass->shot->marks ? pass->shot->marks : &none;
  const OrrLookout *lookout =
      orr_findings_have_encounters (&pass->shot->findings) ? pass->shot->findings.lookout : NULL;
  g_autoptr (GHashTable) selected = g_hash_table_new (NULL, NULL);
  Search search = {
    marks, pass->frame->stage, selected, ORR_NONE, .seen = ORR_BOX_EMPTY, .lookout = lookout
  };
  g_autoptr (GPtrArray) batches =
      marks->n_selected > 0 || marks->hovered != ORR_NONE || lookout ? find_marked (&search, pass) : NULL;
  GLint target;

  if (orr_box_is_empty (search.seen))
    return;
  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &target);
  bind_mask (self, pass->tile.width, pass->tile.height);
  glEnable (GL_SCISSOR_TEST);
  clip (pass, search.seen, 2 * MARGIN);
  glClearColor (0, 0, 0, 0);
  glClear (GL_COLOR_BUFFER_BIT);
  glEnable (GL_BLEND);
  glBlendFunc (GL_ONE, GL_ONE);
  orr_solids_draw_flat (solids, pass, batches);

  glBindFramebuffer (GL_FRAMEBUFFER, (GLuint) target);
  clip (pass, search.seen, MARGIN);
  draw_edge (self, pass);
  glDisable (GL_SCISSOR_TEST);
}

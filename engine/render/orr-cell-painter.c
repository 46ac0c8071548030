#include "render/orr-cell-painter.h"

#include "base/orr-array.h"
#include "render/orr-cell-tiles.h"
#include "scene/orr-closeups.h"
#include "scene/orr-stance.h"

/* What a program is built for. Software GL runs both sides of every branch, so each leaves out what it can.
 */
typedef enum
{
  FEATURE_SHEET = 1 << 0,
  FEATURE_FORMS = 1 << 1,  /* cells differ in height or shape */
  FEATURE_ROOMS = 1 << 2,  /* cells do not fill their places */
  FEATURE_OPAQUE = 1 << 3, /* the opaque cells among translucent ones */
  FEATURE_CLEAR = 1 << 4,  /* the translucent cells */
  FEATURE_SMOOTH = 1 << 5, /* four rays to a pixel */
  N_PROGRAMS = 1 << 6
} Features;

struct _OrrCellPainter
{
  GLuint programs[N_PROGRAMS]; /* built when first needed */
  guint64 refused;             /* a bit for each */
  GLuint array, buffer;
  GPtrArray *tiles; /* OrrCellTiles */
  GArray *jobs, *parts;
};

/* The layers of a stack that are in one tile. */
typedef struct
{
  float corner[3]; /* where the tile starts for that stack, from the eye */
  float layers[2]; /* the first and the end, in the tile */
  float depth;
} Part;

/* One call. */
typedef struct
{
  OrrCellTiles *tiles;
  OrrCellTile *tile;
  guint32 actor;
  Features features;
  OrrVec axes[3]; /* a step along each, in the world */
  double reach;   /* of the instances of its shapes */
  guint first_part, n_parts;
  double depth;
} Job;

OrrCellPainter *
orr_cell_painter_new (void)
{
  OrrCellPainter *self = g_new0 (OrrCellPainter, 1);

  glGenVertexArrays (1, &self->array);
  glGenBuffers (1, &self->buffer);
  self->tiles = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_cell_tiles_free);
  self->jobs = orr_array_new (sizeof (Job), NULL);
  self->parts = orr_array_new (sizeof (Part), NULL);
  return self;
}

void
orr_cell_painter_free (OrrCellPainter *self)
{
  for (guint i = 0; i < N_PROGRAMS; i++)
    glDeleteProgram (self->programs[i]);
  glDeleteVertexArrays (1, &self->array);
  glDeleteBuffers (1, &self->buffer);
  g_ptr_array_unref (self->tiles);
  g_array_unref (self->jobs);
  g_array_unref (self->parts);
  g_free (self);
}

/* 0 if the driver refuses it. */
static GLuint
find_program (OrrCellPainter *self, Features features)
{
  static const char *const names[] = { "SHEET", "FORMS", "ROOMS", "OPAQUE", "CLEAR", "SMOOTH" };
  g_autoptr (GString) defines = NULL;
  g_autoptr (GError) error = NULL;

  if (self->programs[features] || self->refused >> features & 1)
    return self->programs[features];
  defines = g_string_new (NULL);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (features >> i & 1)
      g_string_append_printf (defines, "#define %s\n", names[i]);
  self->programs[features] =
      orr_gl_build_program (features & FEATURE_SHEET ? "cell-sheet" : "cell-walk", defines->str, &error);
  if (error)
    {
      g_warning ("%s", error->message);
      self->refused |= (guint64) 1 << features;
    }
  return self->programs[features];
}

static OrrCellTiles *
find_tiles (OrrCellPainter *self, const OrrCellPicture *picture)
{
  for (guint i = 0; i < self->tiles->len; i++)
    if (((OrrCellTiles *) self->tiles->pdata[i])->picture == picture)
      return self->tiles->pdata[i];
  g_ptr_array_add (self->tiles, orr_cell_tiles_new (picture));
  return self->tiles->pdata[self->tiles->len - 1];
}

static OrrVec
span (const Job *job, OrrVec from, OrrVec places)
{
  return orr_vec_madd (orr_vec_madd (orr_vec_madd (from, job->axes[0], places.x), job->axes[1], places.y),
                       job->axes[2], places.z);
}

/* @corner is from the eye. */
static gboolean
may_be_seen (const OrrPass *pass, const Job *job, OrrVec corner, OrrBox places)
{
  guint beyond = ~0u;

  for (guint i = 0; i < 8; i++)
    {
      vec4 point = { [3] = 1 }, clip;

      orr_pass_narrow (span (job, corner, orr_box_get_corner (places, i)), point);
      glm_mat4_mulv ((vec4 *) pass->projection, point, clip);
      beyond &= (guint) (clip[0] < -clip[3]) | (guint) (clip[0] > clip[3]) << 1 |
                (guint) (clip[1] < -clip[3]) << 2 | (guint) (clip[1] > clip[3]) << 3 |
                (guint) (clip[2] < -clip[3]) << 4;
    }
  return beyond == 0;
}

static int
compare_parts (const void *a, const void *b)
{
  const Part *first = a, *second = b;

  return first->depth != second->depth ? ORR_COMPARE (second->depth, first->depth)
                                       : ORR_COMPARE (first->layers[0], second->layers[0]);
}

/* From the farthest. */
static void
add_parts (OrrCellPainter *self, const OrrPass *pass, Job *job, OrrPose pose)
{
  const OrrCellPicture *picture = job->tiles->picture;
  const guint *start = job->tile->start, *size = job->tile->size;
  const OrrStack *stacks = (const OrrStack *) picture->stacks->data;
  guint i;

  job->first_part = self->parts->len;
  ORR_PARTITION (i, picture->stacks->len, stacks[i].end <= start[2]);
  for (; i < picture->stacks->len && stacks[i].first < start[2] + size[2]; i++)
    {
      OrrVec origin = orr_cell_picture_locate (picture, &stacks[i], (OrrVec){ start[0], start[1], start[2] });
      OrrVec corner = orr_vec_sub (orr_pose_apply (pose, origin), pass->view.eye);
      OrrBox places = { { 0, 0, MAX (stacks[i].first, start[2]) - start[2] },
                        { size[0], size[1], MIN (stacks[i].end - start[2], size[2]) } };
      OrrVec middle = span (job, corner, orr_box_get_center (places));
      Part part = { .layers = { (float) places.min.z, (float) places.max.z },
                    .depth = (float) (pass->view.orthographic ? orr_vec_dot (middle, pass->view.forward)
                                                              : orr_vec_length (middle)) };

      orr_pass_narrow (corner, part.corner);
      if (may_be_seen (pass, job, corner, places))
        g_array_append_val (self->parts, part);
    }
  job->n_parts = self->parts->len - job->first_part;
  if (job->n_parts == 0)
    return;
  qsort (&g_array_index (self->parts, Part, job->first_part), job->n_parts, sizeof (Part), compare_parts);
  job->depth = g_array_index (self->parts, Part, job->first_part + job->n_parts / 2).depth;
}

static Features
choose_features (const OrrCellPicture *picture, const OrrShot *shot)
{
  Features smooth = shot->smooth && shot->haste == 0 ? FEATURE_SMOOTH : 0;
  OrrVec size = orr_box_get_size (
      orr_cell_picture_get_room (picture, orr_texel_get_height ((OrrTexel){ 0, picture->form })));

  if (picture->is_sheet)
    return FEATURE_SHEET | (picture->has_shapes ? FEATURE_FORMS : 0);
  if (picture->forms)
    return smooth | FEATURE_FORMS | FEATURE_ROOMS;
  return smooth | (MIN (size.x, MIN (size.y, size.z)) < 1 - 1e-9 ? FEATURE_ROOMS : 0);
}

static void
add_job (OrrCellPainter *self, Job job, Features features)
{
  job.features |= features;
  g_array_append_val (self->jobs, job);
}

static void
add_jobs (OrrCellPainter *self, const OrrPass *pass, guint index, const OrrCellPicture *picture)
{
  guint32 actor = g_array_index (pass->sight->spaces, guint32, index);
  OrrPose pose = orr_frame_get_pose (pass->frame, actor);
  Job job = {
    .tiles = find_tiles (self, picture),
    .actor = actor,
    .features = choose_features (picture, pass->shot),
    .axes = { orr_quat_apply (pose.rotation, (OrrVec){ picture->step.x, 0, 0 }),
              orr_quat_apply (pose.rotation, (OrrVec){ 0, picture->step.y, 0 }),
              orr_quat_apply (pose.rotation, (OrrVec){ 0, 0, picture->step.z }) },
    .reach = orr_closeups_get_reach (pass->sight->closeups, index),
  };

  orr_cell_tiles_follow (job.tiles);
  for (guint i = 0; i < job.tiles->tiles->len; i++)
    {
      job.tile = &g_array_index (job.tiles->tiles, OrrCellTile, i);
      add_parts (self, pass, &job, pose);
      if (job.n_parts > 0 && picture->has_opaque)
        add_job (self, job, picture->has_translucent && !picture->is_sheet ? FEATURE_OPAQUE : 0);
      if (job.n_parts > 0 && picture->has_translucent && !(picture->is_sheet && picture->has_opaque))
        add_job (self, job, FEATURE_CLEAR);
    }
}

/* Edges are blended, so even what is opaque goes from the back to the front. */
static int
compare_jobs (gconstpointer a, gconstpointer b)
{
  const Job *first = a, *second = b;

  if ((first->features ^ second->features) & FEATURE_CLEAR)
    return first->features & FEATURE_CLEAR ? 1 : -1;
  return ORR_COMPARE (second->depth, first->depth);
}

static void
set_number (GLuint program, const char *name, double value)
{
  glUniform1f (glGetUniformLocation (program, name), (float) CLAMP (value, -1e30, 1e30));
}

static void
set_axes (GLuint program, const char *name, const OrrVec axes[3])
{
  mat3 matrix;

  for (guint i = 0; i < 3; i++)
    orr_pass_narrow (axes[i], matrix[i]);
  glUniformMatrix3fv (glGetUniformLocation (program, name), 1, GL_FALSE, matrix[0]);
}

/* A direction of the world, in places. */
static OrrVec
to_places (const Job *job, OrrVec way, double length)
{
  double parts[3];

  for (guint i = 0; i < 3; i++)
    parts[i] = length * orr_vec_dot (way, job->axes[i]) / orr_vec_dot (job->axes[i], job->axes[i]);
  return orr_vec_load (parts);
}

/* The ray of a pixel starts at one matrix times its x, y and 1, and goes along another times those. */
static void
set_rays (GLuint program, const OrrPass *pass, const Job *job)
{
  const OrrView *view = &pass->view;
  double spread = (view->orthographic ? view->distance : 1) / view->focal;
  OrrVec across[3], ahead[3] = { [2] = to_places (job, view->forward, 1) };
  vec4 forward = { 0 }, deeper;
  double size = spread * view->height / pass->whole.height;

  across[0] = to_places (job, view->right, spread * view->width / pass->whole.width);
  across[1] = to_places (job, view->up, size);
  across[2] = orr_vec_madd (orr_vec_scale (across[0], pass->tile.x - pass->whole.width / 2.0), across[1],
                            orr_pass_count_rows_below (pass) - pass->whole.height / 2.0);
  if (!view->orthographic)
    across[2] = orr_vec_add (across[2], ahead[2]);
  set_axes (program, "starts", view->orthographic ? across : (OrrVec[3]){ 0 });
  set_axes (program, "ways", view->orthographic ? ahead : across);
  orr_pass_narrow (view->forward, forward);
  glm_mat4_mulv ((vec4 *) pass->projection, forward, deeper);
  glUniform4f (glGetUniformLocation (program, "lens"), deeper[2], pass->projection[3][2],
               view->orthographic ? 0 : 1, view->orthographic ? 1 : 0);
  orr_pass_set_vector (program, "pixel_size",
                       orr_cell_picture_measure (job->tiles->picture, (OrrVec){ size, -size, size }));
}

static void
set_style (GLuint program, const OrrPass *pass, const Job *job)
{
  const OrrCellPicture *picture = job->tiles->picture;
  const OrrActor *actor = orr_stage_get_actor (pass->frame->stage, job->actor);
  OrrBox least = orr_cell_picture_get_room (picture, 0), most = orr_cell_picture_get_room (picture, 1);
  OrrColorParts floor = orr_color_split (picture->style.is_crowded ? orr_cell_choose_floor (actor) : 0);
  double height = orr_texel_get_height ((OrrTexel){ 0, picture->form });

  orr_pass_set_vector (program, "least_low", least.min);
  orr_pass_set_vector (program, "least_high", least.max);
  orr_pass_set_vector (program, "most_low", most.min);
  orr_pass_set_vector (program, "most_high", most.max);
  orr_pass_set_vector (program, "share", picture->share);
  set_number (program, "usual_height", height);
  set_number (
      program, "ceiling",
      orr_cell_picture_get_room (picture, picture->is_sheet ? height : orr_cell_picture_get_ceiling (picture))
          .max.z);
  set_number (program, "reach", job->reach);
  set_number (program, "has_seams", picture->style.fill == 1);
  glUniform4f (glGetUniformLocation (program, "floor_color"), (float) floor.red, (float) floor.green,
               (float) floor.blue, (float) floor.alpha);
}

static void
run_job (OrrCellPainter *self, OrrPass *pass, const Job *job)
{
  static const char *const samplers[] = { "colors", "forms", "tops" };
  GLuint program = find_program (self, job->features);
  const guint *size = job->tile->size, *brick = job->tiles->brick;
  GLsizei n_corners = job->features & FEATURE_SHEET ? 4 : 14;

  if (!program)
    return;
  pass->counts.uploaded += orr_cell_tiles_bind (job->tiles, job->tile);

  /* Blending two levels is antialiasing, and takes software GL twice as long as reading one. */
  if (job->tiles->picture->is_sheet)
    glTexParameteri (GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                     pass->shot->smooth ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
  orr_pass_use_program (pass, program);
  for (GLint i = 0; i < ORR_N_TILE_TEXTURES; i++)
    glUniform1i (glGetUniformLocation (program, samplers[i]), i);
  set_axes (program, "axes", job->axes);
  orr_pass_set_vector (program, "size", (OrrVec){ size[0], size[1], size[2] });
  orr_pass_set_vector (program, "brick", (OrrVec){ brick[0], brick[1], brick[2] });
  orr_pass_set_vector (program, "toward_eye", orr_vec_scale (pass->view.forward, -1));
  set_rays (program, pass, job);
  set_style (program, pass, job);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (job->n_parts * sizeof (Part)),
                &g_array_index (self->parts, Part, job->first_part), GL_STREAM_DRAW);
  glDepthMask (!(job->features & FEATURE_CLEAR));
  (job->features & FEATURE_SHEET ? glDisable : glEnable) (GL_CULL_FACE);
  (job->features & (FEATURE_SHEET | FEATURE_CLEAR | FEATURE_SMOOTH) ? glEnable : glDisable) (GL_BLEND);
  glDrawArraysInstanced (GL_TRIANGLE_STRIP, 0, n_corners, (GLsizei) job->n_parts);
  pass->counts.calls++;

  pass->counts.triangles += (guint64) job->n_parts * (guint) (n_corners - 2);
}

void
orr_cell_painter_draw (OrrCellPainter *self, OrrPass *pass)
{
  for (guint i = self->tiles->len; i-- > 0;)
    if (((OrrCellTiles *) self->tiles->pdata[i])->picture->is_gone)
      g_ptr_array_remove_index_fast (self->tiles, i);
  g_array_set_size (self->jobs, 0);
  g_array_set_size (self->parts, 0);
  for (guint i = 0; i < pass->sight->spaces->len; i++)
    {
      const OrrCellPicture *picture =
          orr_frame_get_picture (pass->frame, g_array_index (pass->sight->spaces, guint32, i));

      if (picture)
        add_jobs (self, pass, i, picture);
    }
  if (self->jobs->len == 0)
    return;
  g_array_sort (self->jobs, compare_jobs);
  glBindVertexArray (self->array);
  glBindBuffer (GL_ARRAY_BUFFER, self->buffer);
  orr_gl_set_attribute (0, 3, GL_FLOAT, sizeof (Part), offsetof (Part, corner), 1);
  orr_gl_set_attribute (1, 2, GL_FLOAT, sizeof (Part), offsetof (Part, layers), 1);
  glEnable (GL_DEPTH_TEST);
  for (guint i = 0; i < self->jobs->len; i++)
    run_job (self, pass, &g_array_index (self->jobs, Job, i));
  glDepthMask (GL_TRUE);
  glDisable (GL_CULL_FACE);
}

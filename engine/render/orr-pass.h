#pragma once

#include "render/orr-gl.h"
#include "render/orr-renderer.h"

#include <cglm/cglm.h>

/* One picture in the making. Its projection takes points relative to the eye. */
typedef struct
{
  const OrrFrame *frame;
  const OrrSight *sight;
  const OrrShot *shot;
  OrrView view; /* of the whole picture, so that no choice of detail or order depends on the tile */
  OrrTile whole, tile;
  mat4 projection;
  OrrDrawCounts counts;
} OrrPass;

/* @sight has looked. Both are borrowed. */
void orr_pass_init (OrrPass *self, const OrrSight *sight, const OrrShot *shot);

/* The pixels of the whole picture below the tile, since GL counts rows from the bottom. */
static inline int
orr_pass_count_rows_below (const OrrPass *self)
{
  return self->whole.height - self->tile.y - self->tile.height;
}

static inline void
orr_pass_narrow (OrrVec from, vec3 to)
{
  glm_vec3_copy ((vec3){ (float) from.x, (float) from.y, (float) from.z }, to);
}

static inline void
orr_pass_set_vector (GLuint program, const char *name, OrrVec value)
{
  glUniform3f (glGetUniformLocation (program, name), (float) value.x, (float) value.y, (float) value.z);
}

static inline void
orr_pass_use_program (OrrPass *self, GLuint program)
{
  glUseProgram (program);
  glUniformMatrix4fv (glGetUniformLocation (program, "projection"), 1, GL_FALSE, self->projection[0]);
}

#pragma once

#include "base/orr-color.h"
#include "base/orr-losses.h"
#include "geometry/orr-mesh.h"
#include "model/orr-shapes.h"

/* A robot as a URDF file describes it, in metres and radians. */

#define ORR_URDF_MAX_MEGABYTES 32
#define ORR_URDF_MAX_LINKS 5000
#define ORR_URDF_MAX_SHAPES 20000
#define ORR_URDF_MAX_DEPTH 200

typedef enum
{
  ORR_URDF_REVOLUTE,
  ORR_URDF_CONTINUOUS,
  ORR_URDF_PRISMATIC,
  ORR_URDF_FIXED,
  ORR_URDF_FLOATING,
  ORR_URDF_PLANAR,
  ORR_URDF_N_TYPES
} OrrUrdfType;

/* As files spell them. Ends with NULL. */
extern const char *const orr_urdf_types[];

typedef struct _OrrUrdfLink OrrUrdfLink;
typedef struct _OrrUrdfJoint OrrUrdfJoint;

typedef struct
{
  const char *name; /* may be empty */
  guint line;
  gboolean is_collision;
  OrrPose origin;
  OrrShape shape;
  OrrVec size;         /* for a mesh, its scale */
  const char *path;    /* of a mesh; absolute */
  const char *texture; /* absolute, or empty */
  OrrColor color;      /* or 0 */
  const OrrMesh *mesh; /* borrowed from whoever reads the file; a mesh without one is left out */
} OrrUrdfShape;

struct _OrrUrdfLink
{
  const char *name;
  guint line;
  GArray *shapes;      /* OrrUrdfShape */
  OrrUrdfJoint *joint; /* that carries it; NULL for the root */
  GPtrArray *children; /* OrrUrdfLink */
};

struct _OrrUrdfJoint
{
  const char *name;
  guint line;
  OrrUrdfType type;
  OrrUrdfLink *parent, *child;
  OrrPose origin;
  OrrVec axis;
  double low, high; /* equal when it is free */
  double speed;     /* or 0 */

  /* A mimic joint is at ratio × leader + offset. Its leader mimics no other. */
  const char *mimics; /* the name that the file gives, or NULL */
  OrrUrdfJoint *leader;
  double ratio, offset;
  gboolean leads;
};

typedef struct _OrrUrdfCounts
{
  guint links, joints, types[ORR_URDF_N_TYPES], mimics, mesh_files;
} OrrUrdfCounts;

typedef struct
{
  char *path;
  const char *name;
  GPtrArray *links, *joints;
  OrrUrdfLink *root;
  guint depth; /* the links on the longest way from the root */
  OrrUrdfCounts counts;
  GPtrArray *problems; /* that did not stop the reading */
  OrrLosses *losses;
  GStringChunk *texts;
} OrrUrdf;

/* Whether @path is meant to be a robot. Xacro files are, so that they are refused in their own terms. */
gboolean orr_urdf_sniff (const char *path);

/* It looks for the meshes, but does not read them. */
OrrUrdf *orr_urdf_read (const char *path, GError **error);
void orr_urdf_free (OrrUrdf *self);

/* Whether it has one value, as a motor gives it. */
static inline gboolean
orr_urdf_joint_is_simple (const OrrUrdfJoint *self)
{
  return self && self->type <= ORR_URDF_PRISMATIC;
}

/* Whether it lets a base roam. */
static inline gboolean
orr_urdf_joint_is_loose (const OrrUrdfJoint *self)
{
  return self && self->type >= ORR_URDF_FLOATING;
}

static inline gboolean
orr_urdf_shape_is_whole (const OrrUrdfShape *self)
{
  return self->shape != ORR_SHAPE_MESH || self->mesh;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrUrdf, orr_urdf_free)

#pragma once

#include "collide/orr-dop-tree.h"

/* The 26 directions are the vectors of -1, 0 and 1, not normalised. That of row r < 13 has 9x + 3y + z =
 * r + 1, and row r + 13 is its opposite. A polytope is the greatest product of its points with each. */
#define ORR_DOP_AXES 13
#define ORR_DOP_ROWS 26
#define ORR_DOP_X 8
#define ORR_DOP_Y 2
#define ORR_DOP_Z 0

/* Children of a node, and triangles of a leaf. */
#define ORR_DOP_WIDTH 16

/* No path from the top to a leaf has more nodes. */
#define ORR_DOP_MAX_DEPTH 64

/* Marks a child that indexes the leaves, not the nodes. */
#define ORR_DOP_LEAF 0x80000000u

/* A value for each child or triangle, which fills a cache line. */
typedef float OrrDopRow[ORR_DOP_WIDTH] __attribute__ ((aligned (64)));

/* The polytopes of its children. The axes' rows are exact, and the others within 2^-21 of the truth. */
typedef struct
{
  OrrDopRow reach[ORR_DOP_ROWS];
  OrrDopRow size;                  /* the sum of the widths along X, Y and Z; 0 if unused */
  guint32 children[ORR_DOP_WIDTH]; /* 0 in the slots at the end that are unused */
} OrrDopNode;

#define ORR_DOP_NO_TRIANGLE G_MAXUINT32

typedef struct
{
  OrrDopRow corners[3][3];          /* by corner, then axis; unused slots repeat the first */
  guint32 triangles[ORR_DOP_WIDTH]; /* ORR_DOP_NO_TRIANGLE in the slots at the end that are unused */
} OrrDopLeaf;

/* Nodes and leaves are in "tree space", within -1 and 1: a point as it was given is exactly origin + unit *
 * its place there. */
struct _OrrDopTree
{
  OrrDopNode *nodes;  /* the first has one child, which is the root */
  OrrDopLeaf *leaves; /* in the same block of memory */
  guint32 *places;    /* for each triangle, its leaf * ORR_DOP_WIDTH + its slot */
  guint n_nodes, n_leaves, n_triangles, n_levels;
  OrrVec origin;
  double unit;
  OrrBox box;  /* as given */
  int closure; /* whether no edge is open: 1 or -1, or 0 until that is first asked */
};

/* An affine map: a point's coordinate i becomes its product with rows[i], plus that of @shift. */
typedef struct
{
  OrrVec rows[3];
  OrrVec shift;
} OrrDopMap;

/* A direction as a sum of three of the 26, with weights that are not negative. So a polytope reaches no
 * further along it than the same sum of those rows: the paper's re-alignment, in O(1) for each direction. */
typedef struct
{
  guint rows[3];
  float weights[3];
} OrrDopBlend;

static inline guint
orr_dop_get_opposite (guint row)
{
  return row < ORR_DOP_AXES ? row + ORR_DOP_AXES : row - ORR_DOP_AXES;
}

static inline OrrVec
orr_dop_get_direction (guint row)
{
  int code = 13 + (row < ORR_DOP_AXES ? (int) row + 1 : ORR_DOP_AXES - 1 - (int) row);
  int x = code / 9, y = code / 3 % 3, z = code % 3;

  return (OrrVec){ x - 1, y - 1, z - 1 };
}

/* The sum of the sizes of its parts, which is at least its length. */
static inline double
orr_dop_get_norm (OrrVec v)
{
  return fabs (v.x) + fabs (v.y) + fabs (v.z);
}

/* The sum of the widths of the polytope whose first row is at @column. */
static inline float
orr_dop_get_size (const float *column)
{
  const float *opposite = column + (gsize) ORR_DOP_AXES * ORR_DOP_WIDTH;
  gsize x = (gsize) ORR_DOP_X * ORR_DOP_WIDTH, y = (gsize) ORR_DOP_Y * ORR_DOP_WIDTH;

  return (column[x] + opposite[x]) + (column[y] + opposite[y]) + (column[ORR_DOP_Z] + opposite[ORR_DOP_Z]);
}

static inline OrrVec
orr_dop_leaf_get_corner (const OrrDopLeaf *self, guint slot, guint corner)
{
  const OrrDopRow *rows = self->corners[corner];

  return (OrrVec){ rows[0][slot], rows[1][slot], rows[2][slot] };
}

static inline OrrVec
orr_dop_map_apply (const OrrDopMap *self, OrrVec point)
{
  return orr_vec_add ((OrrVec){ orr_vec_dot (self->rows[0], point), orr_vec_dot (self->rows[1], point),
                                orr_vec_dot (self->rows[2], point) },
                      self->shift);
}

/* With a >= b >= c the sizes of its parts, a direction is a - b of an axis, b - c of an edge's diagonal and
 * c of a corner's. The opposite direction has the same weights and the opposite rows. */
static inline OrrDopBlend
orr_dop_blend (float x, float y, float z)
{
  float ax = fabsf (x), ay = fabsf (y), az = fabsf (z);
  int sx = x < 0 ? -9 : 9, sy = y < 0 ? -3 : 3, sz = z < 0 ? -1 : 1;
  float most = MAX (MAX (ax, ay), az), least = MIN (MIN (ax, ay), az);
  float middle = MAX (MIN (ax, ay), MIN (MAX (ax, ay), az));
  int first = ax == most ? sx : ay == most ? sy : sz;
  int last = az == least ? sz : ay == least ? sy : sx;
  int codes[3] = { first, sx + sy + sz - last, sx + sy + sz };
  OrrDopBlend blend = { .weights = { most - middle, middle - least, least } };

  for (guint i = 0; i < 3; i++)
    blend.rows[i] = codes[i] > 0 ? codes[i] - 1 : ORR_DOP_AXES - 1 - codes[i];
  return blend;
}

/* From the tree space of @body to the world. */
OrrDopMap orr_body_get_map (const OrrBody *body);

/* Two bodies in the frame of the first, turned as it is and about the origin of its tree space, but in
 * metres. */
typedef struct
{
  OrrVec stretch;   /* what a point of the first's tree space is multiplied by */
  OrrDopMap map;    /* from the second's tree space */
  double tolerance; /* more than the rounding of the poses and of both of those can move a point */
} OrrDopFrame;

void orr_dop_frame_init (OrrDopFrame *self, const OrrBody *a, const OrrBody *b);

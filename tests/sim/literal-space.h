#pragma once

#include <glib.h>
#include <math.h>

/* The transforms and bounding spheres of GK-DEVS (Hwang, "Bounding Space Management for Real-time Visual
 * Simulation of GK-DEVS", 2002), which share no code with the engine's. */

typedef struct
{
  double at[4][4];
} Matrix;

/* With a negative radius, it is empty. */
typedef struct
{
  double center[3];
  double radius;
} Sphere;

typedef enum
{
  CONTAIN,
  OVERLAP,
  DISJOINT
} Containment;

#define N_CORNERS 8
#define IDENTITY ((Matrix){ { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, 0, 1 } } })

static inline Matrix
matrix_multiply (Matrix a, Matrix b)
{
  Matrix product = { 0 };

  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++)
      for (int k = 0; k < 4; k++)
        product.at[i][j] += a.at[i][k] * b.at[k][j];
  return product;
}

/* Turns about X, then Y, then Z, and then moves. */
static inline Matrix
matrix_make (const double position[3], const double degrees[3])
{
  Matrix result = IDENTITY;

  for (int axis = 0; axis < 3; axis++)
    {
      int u = (axis + 1) % 3, v = (axis + 2) % 3;
      Matrix turn = IDENTITY;

      turn.at[u][u] = turn.at[v][v] = cos (degrees[axis] * G_PI / 180);
      turn.at[v][u] = sin (degrees[axis] * G_PI / 180);
      turn.at[u][v] = -turn.at[v][u];
      result = matrix_multiply (turn, result);
    }
  for (int axis = 0; axis < 3; axis++)
    result.at[axis][3] = position[axis];
  return result;
}

/* A corner of the unit cube, which is every model's geometry. */
static inline void
place_corner (Matrix transform, int corner, double place[3])
{
  for (int i = 0; i < 3; i++)
    {
      place[i] = transform.at[i][3];
      for (int axis = 0; axis < 3; axis++)
        place[i] += transform.at[i][axis] * (corner >> axis & 1);
    }
}

static inline double
get_distance (const double a[3], const double b[3])
{
  return hypot (hypot (a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

/* Algorithm A1. */
static inline Sphere
sphere_around_corners (double corners[N_CORNERS][3])
{
  Sphere sphere = { 0 };

  for (int i = 0; i < N_CORNERS; i++)
    for (int axis = 0; axis < 3; axis++)
      sphere.center[axis] += corners[i][axis] / N_CORNERS;
  for (int i = 0; i < N_CORNERS; i++)
    sphere.radius = MAX (sphere.radius, get_distance (corners[i], sphere.center));
  return sphere;
}

/* Algorithms A2 and A3, with each centre weighted by its radius; the paper divides the plain sum by that of
 * the radii. */
static inline Sphere
sphere_around_spheres (const Sphere *spheres, int count)
{
  Sphere sphere = { .radius = -1 };
  double weight = 0;

  for (int i = 0; i < count; i++)
    weight += MAX (spheres[i].radius, 0);
  for (int i = 0; i < count && weight > 0; i++)
    for (int axis = 0; axis < 3; axis++)
      sphere.center[axis] += spheres[i].center[axis] * MAX (spheres[i].radius, 0) / weight;
  for (int i = 0; i < count; i++)
    if (spheres[i].radius >= 0)
      sphere.radius =
          MAX (sphere.radius, get_distance (sphere.center, spheres[i].center) + spheres[i].radius);
  return sphere;
}

/* The view is a slab across X. Its sides are at no round number, so that no sphere just touches one. */
static inline Containment
contain (Sphere sphere)
{
  double depth = 7.0123 - fabs (sphere.center[0]);

  return sphere.radius < 0 || depth < -sphere.radius ? DISJOINT : depth > sphere.radius ? CONTAIN : OVERLAP;
}

#pragma once

#include "geometry/orr-polynomial.h"
#include "geometry/orr-vec.h"

/* A planned move of a number or a vector, in closed form. A number is the x of a vector. */

typedef struct
{
  double start; /* seconds into the move */
  double terms[3][ORR_SEGMENT_TERMS];
} OrrCoursePiece;

/* An array of pieces, each of which lasts until the next. The last is the goal, at rest. */
typedef GArray OrrCourse;

typedef struct
{
  OrrVec from, rate, goal;
  double seconds; /* NaN to go by the speed */
  double speed;
  double acceleration; /* NaN for automatic */
  OrrVec arc;
} OrrCourseOrder;

typedef OrrVec (*OrrCourseFunc) (double seconds, gpointer data);

OrrCourse *orr_course_new (void);

/* Each of these replaces what @self held. */
void orr_course_plan_line (OrrCourse *self, const OrrCourseOrder *order);
void orr_course_plan_trapezoid (OrrCourse *self, const OrrCourseOrder *order);
void orr_course_plan_path (OrrCourse *self, const OrrCourseOrder *order, const OrrVec *points,
                           guint n_points);
/* Follows @func to a millionth of its size. FALSE if that gives what is not finite, or is too rough. */
gboolean orr_course_plan_like (OrrCourse *self, OrrCourseFunc func, gpointer data, double seconds);

/* Makes a number wait at a limit for as long as it would be beyond it. */
void orr_course_clamp (OrrCourse *self, double low, double high);

OrrVec orr_course_get (const OrrCourse *self, double seconds);

static inline OrrCoursePiece *
orr_course_get_piece (const OrrCourse *self, guint index)
{
  return &g_array_index (self, OrrCoursePiece, index);
}

static inline double
orr_course_get_duration (const OrrCourse *self)
{
  return orr_course_get_piece (self, self->len - 1)->start;
}

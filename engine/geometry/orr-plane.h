#pragma once

#include <glib.h>
#include <math.h>

/* Geometry on a diagram. A unit is a pixel at full size, and y grows downward. */

/* Places are held within this of the origin. */
#define ORR_PLANE_LIMIT 1e7

typedef struct
{
  double x, y;
} OrrSpot;

typedef struct
{
  double left, top, right, bottom;
} OrrArea;

#define ORR_AREA_EMPTY ((OrrArea){ INFINITY, INFINITY, -INFINITY, -INFINITY })

/* As documents hold it: "120 40". @out is left alone if the text is empty or anything else. */
gboolean orr_spot_parse (const char *text, OrrSpot *out);
char *orr_spot_format (OrrSpot self);

/* A polyline is an array of at least two OrrSpot, joined by straight lines. */
double orr_polyline_measure (const GArray *path);
double orr_polyline_distance (const GArray *path, OrrSpot spot);

/* The spot at a @fraction of its length. */
OrrSpot orr_polyline_follow (const GArray *path, double fraction);

gboolean orr_area_meets_line (OrrArea self, OrrSpot from, OrrSpot to);
gboolean orr_area_meets_polyline (OrrArea self, const GArray *path);

/* How far it extends from its middle towards @heading. */
double orr_area_reach (OrrArea self, OrrSpot heading);

static inline OrrSpot
orr_spot_add (OrrSpot a, OrrSpot b)
{
  return (OrrSpot){ a.x + b.x, a.y + b.y };
}

static inline OrrSpot
orr_spot_subtract (OrrSpot a, OrrSpot b)
{
  return (OrrSpot){ a.x - b.x, a.y - b.y };
}

static inline OrrSpot
orr_spot_scale (OrrSpot self, double factor)
{
  return (OrrSpot){ self.x * factor, self.y * factor };
}

static inline OrrSpot
orr_spot_mix (OrrSpot from, OrrSpot to, double amount)
{
  return orr_spot_add (from, orr_spot_scale (orr_spot_subtract (to, from), amount));
}

static inline double
orr_spot_dot (OrrSpot a, OrrSpot b)
{
  return a.x * b.x + a.y * b.y;
}

static inline double
orr_spot_distance (OrrSpot a, OrrSpot b)
{
  OrrSpot step = orr_spot_subtract (a, b);

  return sqrt (orr_spot_dot (step, step));
}

/* One unit long; rightward if they are the same. */
static inline OrrSpot
orr_spot_heading (OrrSpot from, OrrSpot to)
{
  double length = orr_spot_distance (from, to);

  return length > 1e-9 ? orr_spot_scale (orr_spot_subtract (to, from), 1 / length) : (OrrSpot){ 1, 0 };
}

/* A quarter turn to the left, as seen on the screen. */
static inline OrrSpot
orr_spot_turn (OrrSpot self)
{
  return (OrrSpot){ self.y, -self.x };
}

static inline OrrArea
orr_area_about (OrrSpot middle, double width, double height)
{
  return (OrrArea){ middle.x - width / 2, middle.y - height / 2, middle.x + width / 2,
                    middle.y + height / 2 };
}

static inline OrrArea
orr_area_between (OrrSpot a, OrrSpot b)
{
  return (OrrArea){ MIN (a.x, b.x), MIN (a.y, b.y), MAX (a.x, b.x), MAX (a.y, b.y) };
}

static inline OrrArea
orr_area_join (OrrArea a, OrrArea b)
{
  return (OrrArea){ MIN (a.left, b.left), MIN (a.top, b.top), MAX (a.right, b.right),
                    MAX (a.bottom, b.bottom) };
}

static inline OrrArea
orr_area_grow (OrrArea self, double margin)
{
  return (OrrArea){ self.left - margin, self.top - margin, self.right + margin, self.bottom + margin };
}

static inline OrrSpot
orr_area_middle (OrrArea self)
{
  return (OrrSpot){ (self.left + self.right) / 2, (self.top + self.bottom) / 2 };
}

static inline gboolean
orr_area_is_empty (OrrArea self)
{
  return self.left > self.right;
}

static inline gboolean
orr_area_holds (OrrArea self, OrrSpot spot)
{
  return spot.x >= self.left && spot.x <= self.right && spot.y >= self.top && spot.y <= self.bottom;
}

static inline gboolean
orr_area_meets (OrrArea a, OrrArea b)
{
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

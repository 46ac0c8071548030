#pragma once

#include "base/orr-error.h"
#include "base/orr-problems.h"
#include "formats/urdf/orr-urdf.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const char *name;
  guint line;
  const char **attributes; /* names and values by turns, and then NULL */
  GPtrArray *children;     /* OrrUrdfElement */
} OrrUrdfElement;

/* After the first fault, the functions that take one do no harm, and their results mean nothing. */
typedef struct
{
  OrrUrdf *robot;
  GError *error;
  GHashTable *materials, *links, *joints; /* by name */
  GHashTable *files;                      /* the path for each reference */
  GHashTable *unread;                     /* the names of elements that were passed over */
  guint n_shapes;
} OrrUrdfReader;

/* orr-urdf-xml.c */
/* The <robot>, or NULL. */
OrrUrdfElement *orr_urdf_parse (OrrUrdfReader *self);
void orr_urdf_element_free (OrrUrdfElement *element);
void orr_urdf_fail (OrrUrdfReader *self, guint line, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* These take NULL for an element that is not there, and give NULL or the default for what is absent. */
const OrrUrdfElement *orr_urdf_find (const OrrUrdfElement *element, const char *name);
const char *orr_urdf_get (OrrUrdfReader *self, const OrrUrdfElement *element, const char *attribute);
void orr_urdf_get_numbers (OrrUrdfReader *self, const OrrUrdfElement *element, const char *attribute,
                           guint count, double *numbers);
double orr_urdf_get_number (OrrUrdfReader *self, const OrrUrdfElement *element, const char *attribute,
                            double otherwise);
OrrVec orr_urdf_get_vector (OrrUrdfReader *self, const OrrUrdfElement *element, const char *attribute,
                            OrrVec otherwise);
OrrPose orr_urdf_get_origin (OrrUrdfReader *self, const OrrUrdfElement *holder);
/* Its absence is a fault. Never NULL. */
const char *orr_urdf_require (OrrUrdfReader *self, const OrrUrdfElement *element, const char *attribute);

/* orr-urdf-shapes.c */
void orr_urdf_note_material (OrrUrdfReader *self, const OrrUrdfElement *material);
/* @element is a <visual> or a <collision>. */
void orr_urdf_read_shape (OrrUrdfReader *self, const OrrUrdfElement *element, OrrUrdfLink *link);

/* orr-urdf-paths.c */
/* The file that @reference means in the robot's file @origin, or NULL and why there is none. */
char *orr_urdf_locate (const char *origin, const char *reference, GError **error);

/* orr-urdf-tree.c */
/* Finds the root, and the leader of each mimic joint. */
void orr_urdf_connect (OrrUrdfReader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrUrdfElement, orr_urdf_element_free)

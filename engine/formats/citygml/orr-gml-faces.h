#pragma once

#include "formats/citygml/orr-geo-frame.h"
#include "formats/citygml/orr-gml.h"

/* The faces that objects are drawn with: those of the best level of detail, with references followed. */
typedef struct _OrrGmlFaces OrrGmlFaces;

/* @gml is borrowed, and hears of what is skipped. NULL if references multiply past the limit. */
OrrGmlFaces *orr_gml_faces_new (OrrGml *gml, GError **error);
void orr_gml_faces_free (OrrGmlFaces *self);

/* Its box is empty if there are no faces at all. */
const OrrGeoEvidence *orr_gml_faces_get_evidence (const OrrGmlFaces *self);

/* Those of @object in the scene's metres, each once, with their @colors (OrrColor). Ask from the last object
 * to the first, so that a building leaves out what its parts have. */
OrrPolygons *orr_gml_faces_collect (OrrGmlFaces *self, guint32 object, const OrrGeoFrame *frame,
                                    GArray *colors);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrGmlFaces, orr_gml_faces_free)

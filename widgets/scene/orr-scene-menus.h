#pragma once

#include "orr-session.h"

/* The menus that the scene shows. */

/* What can be put in the scene, with the parts of a model in a submenu. */
GMenu *orr_scene_menus_build_add (void);

/* The ways of looking, and the document's cameras. */
GMenu *orr_scene_menus_build_view (OrrSession *session);

/* What can be done with the selection, or without one at a place. */
GMenu *orr_scene_menus_build_context (OrrSession *session);

/* A new array of the saved cameras (OrrNode). */
GPtrArray *orr_scene_list_cameras (const OrrDocument *document);

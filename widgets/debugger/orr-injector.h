#pragma once

#include "orr-session.h"

#include <gtk/gtk.h>

/* A port, a value and a button that sends the one to the other at the playhead. */
#define ORR_TYPE_INJECTOR (orr_injector_get_type ())
G_DECLARE_FINAL_TYPE (OrrInjector, orr_injector, ORR, INJECTOR, GtkBox)

OrrInjector *orr_injector_new (OrrSession *session);

/* Offers the inputs of @entity, which may be ORR_NONE. FALSE if it has none. */
gboolean orr_injector_show (OrrInjector *self, guint32 entity);

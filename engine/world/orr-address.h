#pragma once

#include <glib.h>

/* Where a world is: a .world file, or postgresql://user@host/database#world. */
typedef struct
{
  gboolean is_server;
  char *shown;    /* without the password, for documents, messages and lists; it can be parsed again */
  char *location; /* the file's absolute path, or the URL without the password and the world */
  char *world;    /* on a server: the name of its schema */
  char *password; /* or NULL */
} OrrAddress;

/* Whether @text is meant as one, by its scheme or extension. */
gboolean orr_address_is_world (const char *text);

/* The error never quotes a password. */
OrrAddress *orr_address_parse (const char *text, GError **error);
OrrAddress *orr_address_copy (const OrrAddress *self);
void orr_address_free (OrrAddress *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrAddress, orr_address_free)

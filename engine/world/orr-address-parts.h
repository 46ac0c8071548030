#pragma once

#include "world/orr-address.h"

/* A server's address as a form asks for it. None of these is escaped, and any may be empty. */
typedef enum
{
  ORR_ADDRESS_HOST,     /* with any port */
  ORR_ADDRESS_DATABASE, /* with any parameters, such as ?sslmode=require */
  ORR_ADDRESS_LOGIN,
  ORR_ADDRESS_PASSWORD,
  ORR_ADDRESS_WORLD,
  ORR_N_ADDRESS_PARTS
} OrrAddressPart;

OrrAddress *orr_address_compose (const char *const parts[ORR_N_ADDRESS_PARTS], GError **error);

/* @self is a server's. */
GStrv orr_address_split (const OrrAddress *self);

/* What a title calls the file or the world at @origin, which has no password. */
char *orr_origin_dup_name (const char *origin);

/* The host and the database, or NULL if @origin is not on a server. */
char *orr_origin_dup_server (const char *origin);
gboolean orr_origin_is_on_server (const char *origin);

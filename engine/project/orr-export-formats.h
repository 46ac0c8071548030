#pragma once

#include <glib.h>

/* The formats that can be exported. Help, usage errors and the Export dialog are all made from this table. */

typedef enum
{
  ORR_EXPORT_PICTURES,
  ORR_EXPORT_SCENES,
  ORR_EXPORT_DIAGRAMS,
  ORR_EXPORT_DATA,
  ORR_EXPORT_DOCUMENTS,
} OrrExportGroup;

/* The options that a format has a use for. */
typedef enum
{
  ORR_EXPORT_MOMENT = 1 << 0, /* the scene at the playhead, unless there is a range */
  ORR_EXPORT_FROM = 1 << 1,
  ORR_EXPORT_UNTIL = 1 << 2,
  ORR_EXPORT_CAMERA = 1 << 3,
  ORR_EXPORT_SIZE = 1 << 4,
  ORR_EXPORT_OVERLAYS = 1 << 5, /* culling, and what is drawn over a picture */
  ORR_EXPORT_FILM = 1 << 6,     /* over a range: the frame rate and the time stamp */
  ORR_EXPORT_TOLERANCE = 1 << 7,
  ORR_EXPORT_DIAGRAM = 1 << 8,
  ORR_EXPORT_OF = 1 << 9,
  ORR_EXPORT_FILTER = 1 << 10,
  ORR_EXPORT_SPEED = 1 << 11, /* at which a range plays */
  ORR_EXPORT_RANGE = ORR_EXPORT_FROM | ORR_EXPORT_UNTIL,
} OrrExportTakes;

typedef struct _OrrExport OrrExport;

typedef struct
{
  const char *extension;
  const char *name, *purpose; /* to be translated */
  OrrExportGroup group;
  OrrExportTakes takes;
  gboolean (*write) (OrrExport *self, GError **error);
} OrrExportFormat;

/* In the order of their groups. Ends with a NULL extension. */
extern const OrrExportFormat orr_export_formats[];

/* The one that a file's name, or a bare extension, stands for; or NULL. */
const OrrExportFormat *orr_export_find_format (const char *path);

/* Those of the formats that take all of @takes, with commas between them. */
char *orr_export_list_extensions (OrrExportTakes takes);

/* Translated. */
const char *orr_export_get_group_title (OrrExportGroup group);

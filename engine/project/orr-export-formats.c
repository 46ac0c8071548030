#include "base/orr-path.h"
#include "formats/recording/orr-recording.h"
#include "project/orr-export-private.h"

#include <glib/gi18n-lib.h>

#define FILMED                                                                                               \
  (ORR_EXPORT_RANGE | ORR_EXPORT_CAMERA | ORR_EXPORT_SIZE | ORR_EXPORT_OVERLAYS | ORR_EXPORT_FILM |          \
   ORR_EXPORT_SPEED)
#define ANIMATED                                                                                             \
  (ORR_EXPORT_MOMENT | ORR_EXPORT_RANGE | ORR_EXPORT_CAMERA | ORR_EXPORT_TOLERANCE | ORR_EXPORT_SPEED)
#define DRAWN (ORR_EXPORT_DIAGRAM | ORR_EXPORT_OF | ORR_EXPORT_RANGE)

/* The formatter takes each N_() for a level of nesting. */
/* clang-format off */
const OrrExportFormat orr_export_formats[] = {
  { ".png", N_("Picture"), N_("A picture of any size, or one for each frame of a range"),
    ORR_EXPORT_PICTURES, FILMED | ORR_EXPORT_MOMENT, orr_export_write_picture },
  { ".mp4", N_("MP4 Video"), N_("A film of a range, for slides and most players"),
    ORR_EXPORT_PICTURES, FILMED, orr_export_write_mp4 },
  { ".webm", N_("WebM Video"), N_("A film of a range, for the web"),
    ORR_EXPORT_PICTURES, FILMED, orr_export_write_webm },
  { ".glb", N_("glTF Scene"), N_("The scene and its animation, for Blender and the web"),
    ORR_EXPORT_SCENES, ANIMATED, orr_export_write_gltf },
  { ".x3d", N_("X3D Scene"), N_("The scene and its animation, as standard XML"),
    ORR_EXPORT_SCENES, ANIMATED, orr_export_write_x3d },
  { ".svg", N_("SVG Diagram"), N_("A machine, couplings or a sequence, to edit or publish"),
    ORR_EXPORT_DIAGRAMS, DRAWN, orr_export_write_svg },
  { ".pdf", N_("PDF Diagram"), N_("A machine, couplings or a sequence, for a paper"),
    ORR_EXPORT_DIAGRAMS, DRAWN, orr_export_write_pdf },
  { ".scxml", N_("State Chart"), N_("Machines as SCXML, for other state chart tools"),
    ORR_EXPORT_DIAGRAMS, ORR_EXPORT_OF, orr_export_write_scxml },
  { ".csv", N_("Event Table"), N_("A row for each event, for a spreadsheet"),
    ORR_EXPORT_DATA, ORR_EXPORT_RANGE | ORR_EXPORT_FILTER, orr_export_write_events },
  { ".log", N_("CD++ Log"), N_("A run’s messages, for other DEVS tools"),
    ORR_EXPORT_DATA, ORR_EXPORT_UNTIL, orr_export_write_log },
  { ".out", N_("CD++ Outputs"), N_("What leaves the outermost models in a run"),
    ORR_EXPORT_DATA, ORR_EXPORT_UNTIL, orr_export_write_outputs },
  { ORR_RECORDING_EXTENSION, N_("Recording"), N_("A run that plays again without simulating"),
    ORR_EXPORT_DATA, ORR_EXPORT_UNTIL, orr_export_write_recording },
  { ".orrpack", N_("Bundle"), N_("The document with its logs, meshes and components, in one file"),
    ORR_EXPORT_DOCUMENTS, 0, orr_export_write_bundle },
  { ".ma", N_("CD++ Model"), N_("Cell spaces, couplings and CD++’s own classes, with their files"),
    ORR_EXPORT_DOCUMENTS, 0, orr_export_write_ma },
  { ".orrery", N_("Document"), N_("A copy of the document, which refers to its other files"),
    ORR_EXPORT_DOCUMENTS, 0, orr_export_write_document },
  { 0 },
};
/* clang-format on */

const OrrExportFormat *
orr_export_find_format (const char *path)
{
  for (const OrrExportFormat *format = orr_export_formats; format->extension; format++)
    if (g_str_equal (path, format->extension) || orr_path_has_extension (path, format->extension))
      return format->write ? format : NULL;
  return NULL;
}

char *
orr_export_list_extensions (OrrExportTakes takes)
{
  GString *list = g_string_new (NULL);

  for (const OrrExportFormat *format = orr_export_formats; format->extension; format++)
    if ((format->takes & takes) == takes)
      g_string_append_printf (list, "%s%s", list->len ? ", " : "", format->extension);
  return g_string_free (list, FALSE);
}

const char *
orr_export_get_group_title (OrrExportGroup group)
{
  const char *titles[] = { _("Pictures and Video"), _("3D Scenes"), _("Diagrams"), _("Data"),
                                                                                         _("Documents") };

  return titles[group];
}

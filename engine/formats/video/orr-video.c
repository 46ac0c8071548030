#include "formats/video/orr-video.h"

#include "base/orr-error.h"
#include "base/orr-number.h"
#include "base/orr-output.h"
#include "formats/video/orr-encoder.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <math.h>

/* Seconds. An encoder holds back dozens of frames, and then has them all to do in silence. */
#define PATIENCE 20
#define PATIENCE_PER_MEGAPIXEL 5
#define PATIENCE_VARIABLE "ORRERY_ENCODER_TIMEOUT"

/* Players guess the colours of a file that does not state them. */
#define COLORS                                                                                               \
  "-pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"
#define CONVERSION "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd"

static const struct
{
  const char *codec, *settings;
  const char *other; /* the extension to try if the codec is missing */
  const char *magic;
  gsize magic_start;
} kinds[] = {
  [ORR_VIDEO_WEBM] = { "libvpx-vp9", "-crf 20 -b:v 0 -deadline realtime -cpu-used 7 -row-mt 1 -f webm",
                       ".mp4", "\x1a\x45\xdf\xa3", 0 },
  [ORR_VIDEO_MP4] = { "libx264", "-crf 18 -preset veryfast -movflags +faststart -f mp4", ".webm", "ftyp", 4 },
};

struct _OrrVideo
{
  OrrVideoForm form;
  OrrOutput *output;
  char *temporary;
  OrrEncoder *encoder;
  double patience;
  const OrrJob *job;
};

char *
orr_video_find_encoder (GError **error)
{
  char *path = g_find_program_in_path ("ffmpeg");

  if (!path)
    orr_fail (
        error, ORR_ERROR_WRITE, NULL, 0, "%s",
        _("Video needs the encoder ffmpeg, which was not found. Install it (on Debian, “apt install ffmpeg”), or export a sequence of PNG pictures."));
  return path;
}

static double
choose_patience (OrrVideoForm form)
{
  const char *text = g_getenv (PATIENCE_VARIABLE);
  double seconds;

  if (text && orr_number_parse (orr_span (text), &seconds) && seconds > 0)
    return MIN (seconds, 1e9);
  return round (PATIENCE + PATIENCE_PER_MEGAPIXEL * 1e-6 * form.width * form.height);
}

/* The H.264 that players know has colour for each two by two pixels. */
static gboolean
needs_padding (OrrVideoForm form)
{
  return form.kind == ORR_VIDEO_MP4 && (form.width % 2 != 0 || form.height % 2 != 0);
}

/* The file's path is absolute, so ffmpeg takes it for neither an option nor a protocol. */
static GStrv
make_arguments (const OrrVideo *self, const char *program)
{
  OrrVideoForm form = self->form;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *padding = g_strdup_printf (
      "format=gbrp,pad=%d:%d,fillborders=right=%d:bottom=%d:mode=smear,", form.width + form.width % 2,
      form.height + form.height % 2, form.width % 2, form.height % 2);
  g_autofree char *line = g_strdup_printf (
      "-hide_banner -loglevel error -nostats -xerror -f rawvideo -pixel_format %s -video_size %dx%d -framerate %s "
      "-i pipe:0 -vf %s" CONVERSION " " COLORS " -c:v %s %s -y",
      G_BYTE_ORDER == G_BIG_ENDIAN ? "0rgb" : "bgr0", form.width, form.height,
      orr_number_format (form.fps).text, needs_padding (form) ? padding : "", kinds[form.kind].codec,
      kinds[form.kind].settings);
  g_auto (GStrv) words = g_strsplit (line, " ", -1);

  g_strv_builder_add (builder, program);
  g_strv_builder_addv (builder, (const char **) words);
  g_strv_builder_add (builder, self->temporary);
  return g_strv_builder_end (builder);
}

OrrVideo *
orr_video_new (const char *path, OrrVideoForm form, const OrrJob *job, OrrLosses *losses, GError **error)
{
  g_autoptr (OrrVideo) self = g_new0 (OrrVideo, 1);
  g_autofree char *program = orr_video_find_encoder (error);
  g_auto (GStrv) arguments = NULL;
  g_autoptr (GError) cause = NULL;

  *self = (OrrVideo){ .form = form, .patience = choose_patience (form), .job = job };
  if (!program || !(self->output = orr_output_open (path, error)))
    return NULL;
  self->temporary = orr_output_dup_temporary (self->output);
  arguments = make_arguments (self, program);
  if (!(self->encoder =
            orr_encoder_new ((const char *const *) arguments, self->temporary, self->patience, job, &cause)))
    {
      orr_fail (error, ORR_ERROR_WRITE, path, 0,
                _("the encoder ffmpeg cannot be started: %s. Install it again."), cause->message);
      return NULL;
    }
  if (needs_padding (form))
    orr_losses_add (losses, _("MP4 has only even sizes, so the last row or column of pixels is repeated"),
                               NULL);
  return g_steal_pointer (&self);
}

/* The encoder goes first, or it could make its file again. */
void
orr_video_free (OrrVideo *self)
{
  g_clear_pointer (&self->encoder, orr_encoder_free);
  g_clear_pointer (&self->output, orr_output_free);
  g_free (self->temporary);
  g_free (self);
}

static char *
advise (const OrrVideo *self, OrrEncoderState state, const char *words)
{
  if (state == ORR_ENCODER_HUNG)
    return g_strdup_printf (_("If it is only slow, set %s to more seconds."), PATIENCE_VARIABLE);
  if (g_regex_match_simple ("Unknown encoder|Encoder .*not found|Unrecognized option", words, 0, 0))
    return g_strdup_printf (_("Install an ffmpeg that has the codec %s, or try %s."),
                               kinds[self->form.kind].codec, kinds[self->form.kind].other);
  return g_strdup (
      _("Check that ffmpeg works and that the disk has room, or export a sequence of PNG pictures."));
}

static char *
describe_fault (const OrrVideo *self, OrrEncoderState state)
{
  g_autofree char *status = NULL;

  if (state == ORR_ENCODER_HUNG)
    return g_strdup_printf (_("the encoder ffmpeg hung, and was stopped after %s s without progress."),
                               orr_number_format (self->patience).text);
  if (state == ORR_ENCODER_QUIT)
    return g_strdup (_("the encoder ffmpeg ended before it had all the frames."));
  if (state == ORR_ENCODER_WELL)
    return g_strdup (_("the encoder ffmpeg ended without writing a video."));
  status = orr_encoder_describe_status (self->encoder);
  return g_strdup_printf (_("the encoder ffmpeg failed (%s)."), status);
}

static gboolean
fail (const OrrVideo *self, OrrEncoderState state, GError **error)
{
  g_autofree char *fault = NULL, *words = NULL, *quote = NULL, *advice = NULL;

  if (!orr_job_check (self->job, error))
    return FALSE;
  fault = describe_fault (self, state);
  words = orr_encoder_dup_last_words (self->encoder);
  quote = *words ? g_strdup_printf (_("It said “%s”."), words) : g_strdup (_("It said nothing."));
  advice = advise (self, state, words);
  return orr_fail (error, ORR_ERROR_WRITE, orr_output_get_name (self->output), 0, "%s %s %s", fault, quote,
                   advice);
}

gboolean
orr_video_add (gpointer self, cairo_surface_t *picture, GError **error)
{
  OrrVideo *video = self;
  OrrEncoderState state =
      orr_encoder_feed (video->encoder, cairo_image_surface_get_data (picture),
                        (gsize) 4 * (gsize) video->form.width * (gsize) video->form.height);

  return state == ORR_ENCODER_WELL || fail (video, state, error);
}

static gboolean
starts_like_video (const OrrVideo *self)
{
  FILE *file = g_fopen (self->temporary, "rbe");
  char start[8];
  gboolean is_read = file && fread (start, sizeof start, 1, file) == 1;

  if (file)
    (void) fclose (file);
  return is_read && memcmp (start + kinds[self->form.kind].magic_start, kinds[self->form.kind].magic, 4) == 0;
}

gboolean
orr_video_commit (OrrVideo *self, GError **error)
{
  OrrEncoderState state = orr_encoder_finish (self->encoder);

  if (state != ORR_ENCODER_WELL || !starts_like_video (self))
    return fail (self, state, error);
  return orr_output_commit (self->output, error);
}

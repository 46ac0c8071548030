#pragma once

#include "base/orr-job.h"
#include "base/orr-losses.h"

#include <cairo.h>

/* Of the frames of any film, each way. */
#define ORR_MAX_VIDEO_SIZE 8192

typedef enum
{
  ORR_VIDEO_WEBM,
  ORR_VIDEO_MP4,
} OrrVideoKind;

typedef struct
{
  OrrVideoKind kind;
  int width, height;
  double fps;
} OrrVideoForm;

/* A video file that ffmpeg is writing. Until it is committed, any older file is whole. */
typedef struct _OrrVideo OrrVideo;

/* The path of ffmpeg. If there is none, @error says how to get it. */
char *orr_video_find_encoder (GError **error);

/* @job and @losses may be NULL. Free it on the same thread. */
OrrVideo *orr_video_new (const char *path, OrrVideoForm form, const OrrJob *job, OrrLosses *losses,
                         GError **error);
void orr_video_free (OrrVideo *self);

/* An OrrPictureFunc, for a conveyor. */
gboolean orr_video_add (gpointer self, cairo_surface_t *picture, GError **error);
gboolean orr_video_commit (OrrVideo *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrVideo, orr_video_free)

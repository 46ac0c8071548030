#pragma once

#include "render/orr-gl.h"
#include "scene/orr-frame.h"

/* Instances on the graphics card, and a list of those that a picture draws. Both are textures, which the
 * shader "solid" reads. An instance is known by its content, so it is uploaded once for as long as it stays
 * the same, wherever the eye goes. Every call needs the same GL context to be current. */
typedef struct _OrrInstanceStore OrrInstanceStore;

OrrInstanceStore *orr_instance_store_new (void);
void orr_instance_store_free (OrrInstanceStore *self);

/* Starts a picture, with an empty list. The slots of earlier pictures are void. */
void orr_instance_store_begin (OrrInstanceStore *self);

/* The slot that holds @instance. It is quickest if they come in the order of the last picture. */
guint32 orr_instance_store_put (OrrInstanceStore *self, const OrrInstance *instance);

/* Adds to the list, and returns where. An entry is a slot, maybe with ORR_ENTRY_BACK or ORR_ENTRY_FRONT. */
guint orr_instance_store_list (OrrInstanceStore *self, const guint32 *entries, guint count);

/* Only the faces that are turned away from the eye, or only the others. */
#define ORR_ENTRY_BACK (1u << 30)
#define ORR_ENTRY_FRONT (1u << 31)

/* Uploads what the card lacks, and returns how many bytes that was. */
gsize orr_instance_store_commit (OrrInstanceStore *self);

/* For @program, which is in use, to see the instances from @eye. */
void orr_instance_store_bind (const OrrInstanceStore *self, GLuint program, OrrVec eye);

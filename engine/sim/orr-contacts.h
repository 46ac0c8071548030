#pragma once

#include "geometry/orr-vec.h"
#include "sim/orr-sim.h"

/* Finds when the shapes of a run begin and cease to touch. It only looks at an instant once no step is due
 * there, so it never sees a hand-over half done. Only what has moved is looked at again, and a pair whose
 * motion is known is left alone until its next change. */
typedef struct _OrrContacts OrrContacts;

/* The kernel's inputs from this on stand for the causes, and belong to no port. */
#define ORR_FIRST_CONTACT_PORT (ORR_NONE - ORR_CAUSE_SEND)

/* NULL for a document in which nothing collides. */
OrrContacts *orr_contacts_new (OrrSim *sim, const OrrSimOptions *options, gboolean stops);
void orr_contacts_free (OrrContacts *self);

/* Takes in the entities that the population has gained. A mesh that cannot be had is an error. */
void orr_contacts_admit (OrrContacts *self, GPtrArray *problems);

/* It was made, or its motion within its parent has changed. */
void orr_contacts_note_move (OrrContacts *self, guint32 entity);
/* After it has joined a parent. @former is ORR_NONE for one that was just made. */
void orr_contacts_note_parent (OrrContacts *self, guint32 entity, guint32 former);
void orr_contacts_note_death (OrrContacts *self, guint32 entity);

/* When it next has work, which may be now; ORR_TIME_END for never. */
OrrTime orr_contacts_get_next (const OrrContacts *self);
/* Does a piece of that work. TRUE if it has posted inputs to the kernel. */
gboolean orr_contacts_work (OrrContacts *self);

/* For expressions. @other may be ORR_NONE, for anything. */
gboolean orr_contacts_are_touching (OrrContacts *self, guint32 entity, guint32 other);
guint64 orr_contacts_count (const OrrContacts *self, guint32 entity);
void orr_contacts_set_count (OrrContacts *self, guint32 entity, guint64 count);
/* Infinite unless both have shapes that take part. */
double orr_contacts_measure (OrrContacts *self, guint32 entity, guint32 other);

const OrrContactSummary *orr_contacts_get_summary (const OrrContacts *self);

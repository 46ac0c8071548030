#include "model/orr-change.h"

void
orr_change_clear (OrrChange *self)
{
  g_free (self->old_place.key);
  g_free (self->new_place.key);
  g_clear_pointer (&self->content, orr_node_free);
  if (self->property)
    {
      orr_datum_clear (self->property, &self->old_value);
      orr_datum_clear (self->property, &self->new_value);
    }
}

OrrChange
orr_change_invert (const OrrChange *self)
{
  OrrChange inverse = {
    .kind = self->kind == ORR_CHANGE_INSERT   ? ORR_CHANGE_REMOVE
            : self->kind == ORR_CHANGE_REMOVE ? ORR_CHANGE_INSERT
                                              : self->kind,
    .origin = ORR_ORIGIN_UNDO,
    .id = self->id,
    .type = self->type,
    .old_place = { self->new_place.parent, g_strdup (self->new_place.key) },
    .new_place = { self->old_place.parent, g_strdup (self->old_place.key) },
    .content = self->content ? orr_node_copy (self->content) : NULL,
    .property = self->property,
  };

  if (self->property)
    {
      inverse.old_value = orr_datum_copy (self->property, self->new_value);
      inverse.new_value = orr_datum_copy (self->property, self->old_value);
    }
  return inverse;
}

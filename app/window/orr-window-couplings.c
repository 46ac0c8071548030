#include "orr-window-appearance.h"

void
orr_window_init_couplings (OrrWindow *self)
{
  orr_window_init_appearance (self);
}

#pragma once

#include "render/orr-pass.h"

/* Draws the grid with @program, which is the shader "ground". A vertex array must be bound. */
void orr_ground_draw (OrrPass *pass, GLuint program);

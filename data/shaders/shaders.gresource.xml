<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/shaders">
    <file>ground.glsl</file>
    <file>line.glsl</file>
    <file>outline.glsl</file>
    <file>solid.glsl</file>
    <file>sprite.glsl</file>
  </gresource>
</gresources>

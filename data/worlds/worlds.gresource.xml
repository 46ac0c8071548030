<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/worlds">
    <file>tables.sql</file>
    <file>views.sql</file>
    <file>postgresql/history.sql</file>
    <file>postgresql/procedures.sql</file>
    <file>postgresql/rights.sql</file>
    <file>sqlite/beat.sql</file>
    <file>sqlite/history.sql</file>
    <file>sqlite/lease.sql</file>
    <file>sqlite/setting.sql</file>
    <file>sqlite/submit.sql</file>
    <file>sqlite/thin.sql</file>
  </gresource>
</gresources>

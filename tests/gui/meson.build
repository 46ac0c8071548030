# Tests of gui.

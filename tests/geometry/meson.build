# Tests of geometry.

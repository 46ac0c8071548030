c_tests += ['diagram/test-diagram', 'diagram/test-layout', 'diagram/test-machine-diagram', 'diagram/test-plot',
            'diagram/test-schematic', 'diagram/test-sequence']

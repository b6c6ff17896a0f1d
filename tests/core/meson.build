programs = ['aseprite', 'cell', 'codec', 'json', 'model', 'outputs', 'rules', 'text']

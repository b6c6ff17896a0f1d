programs = ['aseprite', 'cell', 'codec', 'json', 'model', 'options', 'outputs', 'rules', 'text']

programs = ['aseprite', 'cell', 'codec', 'image_size', 'json', 'model', 'options', 'outputs', 'regrid', 'rules', 'text']

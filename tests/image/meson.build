programs = ['aseprite', 'bmp', 'libraries', 'pixels', 'size']
helpers = files('decoding.c')
foreach name, library : {'jpeg': libjpeg, 'png': libpng, 'webp': libwebp}
  if library.found()
    programs += name
  endif
endforeach

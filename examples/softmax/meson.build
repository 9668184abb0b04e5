# CC=fmathc meson setup build
# meson compile -C build && build/softmax
project('softmax', 'c', default_options: ['buildtype=release'])

cc = meson.get_compiler('c')
layers = library('layers', 'softmax.c',
  c_args: cc.get_supported_arguments('-fmath-ulp=3.5', '-fmath-remarks'),
  dependencies: cc.find_library('m', required: false))
executable('softmax', 'main.c', link_with: layers)

# make && ./softmax
CC = fmathc
CFLAGS = -O2 -fmath-ulp=3.5 -fmath-remarks
CPPFLAGS = -MMD
LDLIBS = -lm

softmax: softmax.o main.o

-include softmax.d main.d

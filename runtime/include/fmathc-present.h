/* fmath.h recognizes fmathc by this file. A predefined macro would show in the
   debug information, and the object would no longer be Clang's. */

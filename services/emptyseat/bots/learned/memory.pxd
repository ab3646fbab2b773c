ctypedef signed char[::1] Bytes
ctypedef unsigned short[::1] Shorts
ctypedef int[::1] Ints
ctypedef unsigned int[::1] Keys
ctypedef float[::1] Floats
ctypedef double[::1] Doubles
ctypedef float[:, ::1] FloatTable

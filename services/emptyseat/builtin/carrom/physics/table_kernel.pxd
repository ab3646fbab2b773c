# The coins, the queen and the striker.
ctypedef double Doubles[20]
ctypedef int Ints[20]

# The coins and the queen.
ctypedef double Doubles[19]

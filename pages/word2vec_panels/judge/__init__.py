"""How good vectors are: their scores, and one run or space against another."""

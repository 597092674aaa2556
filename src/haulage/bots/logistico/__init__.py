"""Logistico's bots. They only propose: every step that they try passes the referee."""

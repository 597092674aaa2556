"""Logistico's bots. They only propose: whatever reaches a table or a record passes the referee."""

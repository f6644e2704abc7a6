"""The operations that instructions name. Each writes IR for the types that it is given."""

"""The bundled word lists; README.md in this folder says where they come from."""

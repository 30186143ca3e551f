"""The warehouse file: its schema, and safe ways to read and change it."""

"""Each module here has a list `KINDS`, which the catalogue finds by itself."""

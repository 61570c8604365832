"""The rules of Secret Code and its computer players, in plain Python."""

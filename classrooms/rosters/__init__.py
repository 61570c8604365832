"""Class lists: `reader` reads them, `matching` compares them with the school, `saving` saves."""

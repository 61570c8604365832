"""Help with working out: the kind of slip, a way from easier facts, and its picture."""

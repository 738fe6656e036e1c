"""Everything that looks beyond the present turn."""

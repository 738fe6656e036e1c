"""Paper cards that people have kept in spreadsheets."""

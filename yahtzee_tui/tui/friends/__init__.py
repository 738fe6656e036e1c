"""Friends who are somewhere else: a shared table, in a terminal or a browser, and challenges."""

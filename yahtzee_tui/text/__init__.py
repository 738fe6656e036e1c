"""Reports in lines of text, as the command line and plain mode print them."""

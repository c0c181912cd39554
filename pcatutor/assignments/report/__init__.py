"""Stage 5: the grades, the gradebook, the pages, and the folder that holds them."""
